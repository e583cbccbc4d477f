import Count from './badge'

export const Inbox = ({ mail }: { mail: string[] }) => { // is function Inbox
  return <Count count={mail.length} /> // calls Badge
}
