import { neutralFrom } from "../shared/neutral.ts";
import { NAMING_GREP } from "../shared/search.ts";
import * as tools from "../shared/tools.ts";

export const neutral = neutralFrom(
  {
    Execute: tools.SHELL,
    Read: tools.READ,
    Create: tools.WRITE,
    Edit: tools.EDIT,
    MultiEdit: tools.EDIT,
    ApplyPatch: tools.EDIT,
    Grep: NAMING_GREP,
    Glob: tools.GLOB,
    LS: tools.GLOB,
    FetchUrl: tools.FETCH,
    Task: tools.SUBAGENT,
    AskUser: tools.QUESTION,
    GenerateImage: tools.uploading("GenerateImage", "input_image_paths"),
  },
  /^(.+?)___(.+)$/,
);
