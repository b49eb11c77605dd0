// A line that the page words itself, where Rust cannot be asked.

import type { LogLine, Role } from "./protocol";

export function remark(role: Role, text: string): LogLine {
  return { typed: false, spans: [[role, text]] };
}
