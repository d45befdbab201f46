import type * as vscode from "vscode";
import type { BalanceNumber } from "./protocol";

type Scales = [key: string, scale: BalanceNumber["scale"]][];

/**
 * The server takes a whole number between whole ends for a count, and gives it whole steps. One that has held a
 * fraction is no count, so a slider keeps the finest step it has had, until its range changes.
 */
export async function keepFinestSteps(memory: vscode.Memento, tuning: vscode.Uri, numbers: BalanceNumber[]) {
  const name = `finestSteps ${tuning.toString()}`;
  const stored = memory.get<Scales>(name, []);
  const earlier = new Map(stored);
  const scales: Scales = [];
  for (const { key, scale } of numbers.filter(({ range }) => range !== null)) {
    const last = earlier.get(key);
    if (last?.low === scale.low && last.high === scale.high) scale.step = Math.min(scale.step, last.step);
    scales.push([key, scale]);
  }
  if (JSON.stringify(scales) !== JSON.stringify(stored)) await memory.update(name, scales);
}
