-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Project" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "location" TEXT NOT NULL,
    "folder" TEXT NOT NULL DEFAULT '',
    "baseBranch" TEXT NOT NULL,
    "config" JSONB NOT NULL,
    "reference" TEXT,
    "instructions" TEXT,
    "allowedServices" TEXT,
    "allowedPorts" JSONB,
    "archived" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);
INSERT INTO "new_Project" ("allowedPorts", "allowedServices", "archived", "baseBranch", "config", "createdAt", "id", "instructions", "kind", "location", "name", "reference") SELECT "allowedPorts", "allowedServices", "archived", "baseBranch", "config", "createdAt", "id", "instructions", "kind", "location", "name", "reference" FROM "Project";
DROP TABLE "Project";
ALTER TABLE "new_Project" RENAME TO "Project";
CREATE UNIQUE INDEX "Project_location_folder_baseBranch_key" ON "Project"("location", "folder", "baseBranch");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;
