-- DropIndex
DROP INDEX "Project_location_baseBranch_key";

-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "folder" TEXT NOT NULL DEFAULT '';

-- CreateIndex
CREATE UNIQUE INDEX "Project_location_folder_baseBranch_key" ON "Project"("location", "folder", "baseBranch");
