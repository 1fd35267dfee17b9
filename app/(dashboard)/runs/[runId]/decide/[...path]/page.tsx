export { DecisionPage as default } from '@/components/review/decision-page';
