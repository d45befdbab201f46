#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/diff/difference.hpp"
#include "core/document/pictures.hpp"
#include "core/model/questions.hpp"

namespace opengdd {

/// An earlier state of the design, since which the page marks what changed.
struct Baseline {
  /// As the designer named it.
  std::string revision;
  const Package* package = nullptr;
  /// How the pictures differ, which a package cannot tell, since it does not read them.
  std::vector<Difference> pictures;
};

struct PageOptions {
  /// Those that the page opens with. They must have passed check_answers.
  TypedPairs answers;
  std::optional<Baseline> since;
  PictureReader read_picture;
};

struct Page {
  std::string html;
  /// What its sender should know, as sentences: that the design has errors, say, or a picture was left out.
  std::vector<std::string> notes;
};

/// The whole design as one HTML file that makes no request. The package's text is in it only as data.
Page render_page(const Design& design, const PageOptions& options);

}  // namespace opengdd
