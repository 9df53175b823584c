/** What a command found, in both of its forms. */
export interface Report {
  json: unknown;
  lines(): string[];
  /** No route, an error-level problem or a difference. */
  isFinding?: boolean;
}
