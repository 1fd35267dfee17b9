export { BacklogPage as default } from '@/components/backlog/backlog-page';
