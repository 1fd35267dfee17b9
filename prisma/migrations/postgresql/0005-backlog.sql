-- CreateTable
CREATE TABLE "BacklogEntry" (
    "id" SERIAL NOT NULL,
    "projectId" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "sources" JSON NOT NULL,
    "dismissed" BOOLEAN NOT NULL DEFAULT false,
    "takenBy" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "BacklogEntry_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "BacklogEntry_projectId_idx" ON "BacklogEntry"("projectId");

-- AddForeignKey
ALTER TABLE "BacklogEntry" ADD CONSTRAINT "BacklogEntry_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;
