export { AppPage as default } from '@/components/apps/app-page';
