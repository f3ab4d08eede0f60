/** Which history to read. With nothing set, all that is stored for the project in the current folder. */
export interface Selection {
  /** A date (`2026-11-01`) or an age (`30d`). Earlier calls still count as history for later ones. */
  readonly since?: string | undefined;
  readonly agent?: string | undefined;
  /** A session's id, or its start. */
  readonly session?: string | undefined;
  readonly allProjects?: boolean | undefined;
  /** Transcripts or exports to read in place of the log. Nothing is stored. */
  readonly from?: readonly string[] | undefined;
}
