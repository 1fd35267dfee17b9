import { personName } from '@/server/text/person-name';
import { useMessage } from '../lib/text';

export const PersonName = ({ name }: { name: string }) => useMessage()(personName(name));
