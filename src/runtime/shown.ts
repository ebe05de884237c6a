/** Which of a character's attachments are to be seen on this tick. Each goes by the keys that the character gives it. */
export interface Showing {
  isShown(key: string): boolean;
  /** From 0 to 1, for the morph target that the attachment names. */
  morphWeight(key: string): number;
}
