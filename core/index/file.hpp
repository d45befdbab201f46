#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/index/finding.hpp"
#include "core/index/results.hpp"
#include "core/index/symbol.hpp"
#include "core/syntax/json_tables.hpp"
#include "core/text/encoding.hpp"
#include "core/text/text_buffer.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {

class Check;

/// Checks run in this order. The order only saves work: any check runs again when something it read changes.
enum class Stage : std::uint8_t {
  /// Declares what the text itself says.
  Declare,
  /// Declares what follows from other facts.
  Derive,
  /// Resolves names and reports.
  Resolve,
  /// Asks whether something is used.
  Survey,
  /// Gives costly advice, and declares nothing. It may be postponed: see Effort.
  Advise,
};
constexpr std::size_t kStageCount = 5;

struct Pass {
  Stage stage;
  void (*run)(Check&);
};

/// How a file's text is cut into pieces.
enum class Layout : std::uint8_t {
  /// No pieces; the text is not needed.
  Unread,
  /// One piece.
  Text,
  /// One piece, parsed.
  Json,
  /// A piece for each entry: see json_tables.hpp.
  Tables,
  /// A piece for each block: see chapter.hpp.
  Chapter,
};

constexpr std::size_t kMebibyte = std::size_t{1024} * 1024;

struct FileType {
  Layout layout = Layout::Unread;
  /// Run for each piece, and again when its text changes.
  std::vector<Pass> piece_passes;
  /// Run once for the file, and again only when something they read changes.
  std::vector<Pass> file_passes;
  /// A larger file is not read, and its Entry says so.
  std::size_t most_bytes = 32 * kMebibyte;
  /// Its findings follow from its own text, and no other file's check reads that text.
  bool stands_alone = false;
  /// Runs at the end of each check that has reported something, and may drop findings.
  void (*sift)(Check&) = nullptr;
};

/// What the disk says about a path, apart from its text.
struct Entry {
  /// Special: a device, a pipe, or a link that is broken or leads out of the package.
  enum class Type : std::uint8_t { File, Folder, Special };

  Type type = Type::File;
  bool is_link = false;
  /// The text was left on the disk, so nothing checks it. Only for a type that stands alone.
  bool is_withheld = false;
  Encoding encoding = Encoding::Utf8;
  /// Why the text or listing could not be read, as in "it is larger than 32 MiB".
  std::optional<Failure> failure;
  /// The bytes of a file that is not UTF-8.
  std::string original;

  /// The file's bytes when it holds `text`. For a file that is not UTF-8, those that it was read with.
  std::string bytes_of(std::string_view text) const {
    return original.empty() ? std::string(encoding == Encoding::Utf8WithMark ? kByteOrderMark : "").append(text)
                            : original;
  }
  bool is_file() const { return type == Type::File; }
  bool is_folder() const { return type == Type::Folder; }
  bool operator==(const Entry&) const = default;
};

/// One check of one piece.
struct Task {
  const Pass* pass = nullptr;
  const Piece* piece = nullptr;
  /// Null for the many checks that read and produce nothing.
  KeptResults::Pointer results;
  bool is_queued = false;
  bool is_retired = false;
};

struct Piece {
  File* file = nullptr;
  /// From the start of the text, or from its end: an edit moves no piece that counts from the side it is on.
  std::uint32_t distance = 0;
  bool counts_from_end = false;
  std::uint32_t size = 0;
  TableScanState state_before;
  std::size_t text_hash = 0;
  /// For the Json and Tables layouts.
  std::unique_ptr<JsonPart> json;
  std::vector<Task> tasks;

  std::size_t offset() const;
  std::string_view text() const;
};

/// A file or folder of a package. The package's own folder has the empty path.
struct File {
  /// Relative to the package, with forward slashes.
  std::string path;
  Entry entry;
  const FileType* type = nullptr;
  TextBuffer buffer;
  /// An empty piece at offset 0, for the file's own checks and for places given as offsets in the file.
  Piece head;
  /// They cover the text, in order.
  std::vector<std::unique_ptr<Piece>> pieces;
  /// The pieces from this index on count from the end.
  std::size_t pivot = 0;
  Chain<Finding> findings;

  std::string_view text() const { return buffer.text(); }
  /// The tree of a file with the Json layout; an empty document for any other.
  const JsonDocument& json() const;
  /// The index of the first piece that ends at or after `offset`.
  std::size_t piece_index_at(std::size_t offset) const;
};

inline std::size_t Piece::offset() const { return counts_from_end ? file->text().size() - distance : distance; }

inline std::string_view Piece::text() const { return file->text().substr(offset(), size); }

/// Its findings in the order of the text. While a JSON file does not parse, its first syntax error stands for all
/// its errors and warnings.
std::vector<const Finding*> findings_of(const File& file);

}  // namespace opengdd
