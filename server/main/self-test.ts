import { runSelfTest } from '../runner/self-test/self-test';
import { homeAt } from '../system/home';

const [, , root = ''] = process.argv;
const diagnoses = await runSelfTest(homeAt(root));
process.stdout.write(JSON.stringify(diagnoses), () => process.exit(0));
