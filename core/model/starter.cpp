#include "core/model/starter.hpp"

#include <fmt/format.h>

#include "core/index/codes.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

constexpr std::string_view kStarterManifest = R"({{
  "opengdd": "{}",
  "id": "{}",
  "version": "0.1.0",
  "title": {},
  "designer": {{ "name": "Your name" }},
  "target": {{ "platform": "web-2d", "genre": "Your genre" }}
}}
)";

constexpr std::string_view kStarterTuning = R"({
  "values": {
    "player.speed": 5
  },
  "ranges": {
    "player.speed": [3, 8]
  },
  "rules": {
    "player-can-move": "player.speed > 0"
  }
}
)";

constexpr std::string_view kStarterOverview = R"(# {}

```fantasy
Replace this line with who the player gets to be.
Feel: first feeling, second feeling, third feeling.
NOT: what the game must never be.
```

Describe the game in a few sentences, and list what matters most in it.
)";

constexpr std::string_view kStarterMechanics = R"(# Mechanics

Fill in each part, and replace the examples. Keep every number in `tuning.json`, and cite it here by writing its key
in backticks.

## Objectives

What is the player trying to achieve, right now and over the whole game? How is it won or lost?

## Actions

What can the player do? Importance is core (there is no game without it), supporting or extra.

| Action | Input | Limitation | Outcome | Importance |
| --- | --- | --- | --- | --- |
| Move | Arrow keys | Not through walls | The player travels at `player.speed` | Core |

## Interactions

What happens when two things meet? Control says how much the player can steer it: full, partial or none.

| Interaction | Trigger | Outcome | Control | Importance |
| --- | --- | --- | --- | --- |
| Bump | The player touches a wall | The player stops | Full | Supporting |

## Challenges

What stands between the player and the objectives, and which skill does each challenge test?
)";

constexpr std::string_view kStarterBuildPlan = R"(# Build plan

## Stage 1: the core action

Build the smallest thing that can be played: the core action, on one screen.

## Stage 2: a whole round

Add the objectives, the interactions and the challenges.
)";

std::string id_from(std::string_view folder_name) {
  const std::string id = id_from_words(folder_name, OtherScripts::Drop);
  return id.empty() ? "new-game" : id;
}

std::string title_from(std::string_view folder_name) {
  std::string title(folder_name);
  std::ranges::replace_if(
      title, [](char c) { return is_ascii(c) && !is_alnum(c) && c != '\''; }, ' ');
  title = trim(title);
  return title.empty() ? "New game" : ascii_upper(title.substr(0, 1)) + title.substr(1);
}

}  // namespace

std::string starter_text(std::string_view path, std::string_view folder_name) {
  if (path == kManifestFile)
    return fmt::format(kStarterManifest, kFormatVersion, id_from(folder_name), quote_json(title_from(folder_name)));
  if (path == kOverviewFile) return fmt::format(kStarterOverview, title_from(folder_name));
  if (path == kTuningFile) return std::string(kStarterTuning);
  return std::string(path == kMechanicsFile ? kStarterMechanics : kStarterBuildPlan);
}

}  // namespace opengdd
