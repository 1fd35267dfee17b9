-- AlterTable
ALTER TABLE "Project" ADD COLUMN "allowedPorts" JSONB;

-- AlterTable
ALTER TABLE "Attempt" ADD COLUMN "charged" JSONB;
