/** One line of the benchmark's table. The peer is timed in the same run, so the ratio holds on a busy machine. */
export interface Row {
  work: string;
  result: string;
  peer?: string;
  ratio?: string;
}
