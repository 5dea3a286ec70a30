export interface NameRequest {
  title: string;
  description?: string;
  label: string;
  value?: string;
  /** A name in ordinary words, not a path or an identifier. */
  isProse?: boolean;
  maxLength?: number;
  /** Asks for a description too, with this placeholder. */
  describe?: string;
  action: string;
  /** A rejection is shown in the dialog, which stays open. */
  submit: (name: string, description: string) => Promise<void>;
}
