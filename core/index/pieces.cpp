#include "core/index/pieces.hpp"

#include <algorithm>

#include "core/syntax/chapter.hpp"

namespace opengdd {
namespace {

using Pieces = std::vector<std::unique_ptr<Piece>>;

class PieceScanner {
 public:
  PieceScanner(File& file, std::size_t offset, TableScanState state) : file_(file), offset_(offset), state_(state) {}

  bool is_done() const {
    if (count_ > kMostPieces) return true;
    const Layout layout = file_.type->layout;
    if (layout == Layout::Chapter) return offset_ == file_.text().size();
    return layout == Layout::Unread || state_.place == TableScanState::Place::Done;
  }

  std::size_t remaining() const { return file_.text().size() - offset_; }
  const TableScanState& state() const { return state_; }

  std::unique_ptr<Piece> next() {
    auto piece = std::make_unique<Piece>();
    ++count_;
    piece->file = &file_;
    piece->distance = static_cast<std::uint32_t>(offset_);
    piece->state_before = state_;
    offset_ = scan(*piece);
    piece->size = static_cast<std::uint32_t>(offset_ - piece->distance);
    piece->text_hash = std::hash<std::string_view>()(piece->text());
    return piece;
  }

 private:
  std::size_t scan(Piece& piece) {
    const Layout layout = file_.type->layout;
    if (layout == Layout::Chapter) return block_end(file_.text(), offset_);
    if (layout != Layout::Text) piece.json = std::make_unique<JsonPart>();
    if (layout == Layout::Tables) return scan_table_part(file_.text(), offset_, state_, *piece.json);
    if (layout == Layout::Json) static_cast<JsonDocument&>(*piece.json) = parse_json(file_.text());
    state_.place = TableScanState::Place::Done;
    return file_.text().size();
  }

  File& file_;
  std::size_t offset_;
  TableScanState state_;
  std::size_t count_ = 0;
};

/// Costs the distance from the previous edit, which is nothing while one types in one place.
void move_pivot(File& file, std::size_t pivot) {
  for (std::size_t index = std::min(pivot, file.pivot); index < std::max(pivot, file.pivot); ++index) {
    Piece& piece = *file.pieces[index];
    piece.distance = static_cast<std::uint32_t>(file.text().size() - piece.distance);
    piece.counts_from_end = !piece.counts_from_end;
  }
  file.pivot = pivot;
}

bool reads_the_same(const Piece& a, const Piece& b) {
  return a.size == b.size && a.text_hash == b.text_hash && (!a.json || *a.json == *b.json);
}

/// Gives `fresh`'s contents to the old piece, which keeps its tasks, so that their facts can be compared.
void renew(std::unique_ptr<Piece>& fresh, std::unique_ptr<Piece>& old, PieceChanges& changes) {
  if (!reads_the_same(*old, *fresh)) changes.changed.push_back(old.get());
  fresh->tasks = std::move(old->tasks);
  *old = std::move(*fresh);
  fresh = std::move(old);
}

PieceChanges replace_pieces(File& file, std::size_t first, std::size_t last, Pieces fresh) {
  PieceChanges changes;
  const std::span<std::unique_ptr<Piece>> old = std::span(file.pieces).subspan(first, last - first);
  const std::size_t pairs = std::min(old.size(), fresh.size());
  std::size_t tail = 0;
  while (tail < pairs && reads_the_same(*old[old.size() - 1 - tail], *fresh[fresh.size() - 1 - tail])) ++tail;

  for (std::size_t i = 0; i < pairs - tail; ++i) renew(fresh[i], old[i], changes);
  for (std::size_t i = pairs - tail; i < fresh.size() - tail; ++i) changes.changed.push_back(fresh[i].get());
  for (std::size_t i = pairs - tail; i < old.size() - tail; ++i) changes.removed.push_back(std::move(old[i]));
  for (std::size_t i = 1; i <= tail; ++i) renew(fresh[fresh.size() - i], old[old.size() - i], changes);

  const auto slot = [&](std::size_t index) { return file.pieces.begin() + static_cast<std::ptrdiff_t>(index); };
  const auto surplus = std::make_move_iterator(fresh.begin() + static_cast<std::ptrdiff_t>(pairs));
  std::copy(std::make_move_iterator(fresh.begin()), surplus, slot(first));
  file.pieces.erase(slot(first + pairs), slot(last));
  file.pieces.insert(slot(first + pairs), surplus, std::make_move_iterator(fresh.end()));
  file.pivot = first + fresh.size();
  return changes;
}

}  // namespace

PieceChanges cut_into_pieces(File& file) {
  Pieces fresh;
  for (PieceScanner scanner(file, 0, {}); !scanner.is_done();) fresh.push_back(scanner.next());
  return replace_pieces(file, 0, 0, std::move(fresh));
}

PieceChanges edit_pieces(File& file, Span span, std::string_view replacement) {
  const std::size_t lookahead = file.type->layout == Layout::Tables ? kTableLookahead : 1;
  const std::size_t touched = file.piece_index_at(span.begin);
  const std::size_t first = touched - std::min(touched, lookahead);
  PieceScanner scanner = file.pieces.empty()
                             ? PieceScanner(file, 0, {})
                             : PieceScanner(file, file.pieces[first]->offset(), file.pieces[first]->state_before);
  const std::size_t untouched_tail = file.text().size() - span.end;
  move_pivot(file, first);
  file.buffer.replace(span, replacement);

  Pieces fresh;
  std::size_t last = first;
  while (!scanner.is_done()) {
    fresh.push_back(scanner.next());
    const std::size_t remaining = std::min(scanner.remaining(), untouched_tail);
    while (last < file.pieces.size() && file.pieces[last]->distance > remaining) ++last;
    if (last < file.pieces.size() && file.pieces[last]->distance == scanner.remaining() &&
        file.pieces[last]->state_before == scanner.state()) {
      return replace_pieces(file, first, last, std::move(fresh));
    }
  }
  return replace_pieces(file, first, file.pieces.size(), std::move(fresh));
}

}  // namespace opengdd
