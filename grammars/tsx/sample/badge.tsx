export default function Badge({ count }: { count: number }) { // is function Badge
  const shown = Math.min(count, 99)
  return <span className="badge">{shown}</span>
}
