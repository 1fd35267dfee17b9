export const untilGate = (world, runId) =>
  world.untilRun(runId, ({ requests }) => requests.length > 0);

export async function reportOf(world, runId) {
  const { hash } = await world.control.db.artifact.findFirstOrThrow({
    where: { runId, name: 'report.md' },
    orderBy: { id: 'desc' },
  });
  return String(await world.control.blobs.read(hash));
}
