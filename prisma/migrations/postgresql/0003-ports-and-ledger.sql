-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "allowedPorts" JSON;

-- AlterTable
ALTER TABLE "Attempt" ADD COLUMN     "charged" JSON;
