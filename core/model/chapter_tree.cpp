#include "core/model/chapter_tree.hpp"

#include <algorithm>

#include "core/index/paths.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

using TreeNode = ChapterTree::Node;

template <typename Predicate>
const TreeNode* nearest_node(const TreeNode* node, Predicate is_wanted) {
  while (node != nullptr && !is_wanted(*node)) node = node->parent;
  return node;
}

/// Without their parents. They are found in the file's own blocks, as the checks find them.
std::deque<TreeNode> test_nodes_of(const File& chapter, const VisibleText& visible) {
  std::deque<TreeNode> tests;
  if (chapter.path != kBuildPlanFile) return tests;
  for (const auto& block : chapter.pieces) {
    const auto test = test_block_of(block->text(), lines_of(block->text()));
    if (!test) continue;
    const std::size_t offset = block->offset();
    tests.push_back(
        {.kind = TreeNode::Kind::Test,
         .span = Span::at(offset, block->size),
         .title = trim(visible.part(test->title.shifted(offset))),
         .is_hidden = visible.hides(offset) || (test->body && visible.hides(offset + test->body->begin - 1))});
  }
  return tests;
}

}  // namespace

class ChapterTree::Builder {
 public:
  explicit Builder(ChapterTree& tree) : tree_(tree), tests_(test_nodes_of(tree.file_, tree.visible_)) { open({}); }

  void build() {
    for (const ChapterLine& line : lines_of(text())) add({line});
    add_hidden_tests_before(kNotFound);
  }

 private:
  std::string_view text() const { return tree_.visible_.text(); }

  void add(Line line) {
    const Span source = tree_.visible_.to_source(line.span);
    close_while([&](const Node& node) {
      return node.kind == Node::Kind::Test ? source.begin >= test_end_
                                           : node.kind == Node::Kind::Passage && node.depth > line.quote_depth;
    });
    add_hidden_tests_before(source.begin + std::size_t{1});
    if (!tests_.empty() && tests_.front().span.begin <= source.begin) {
      test_end_ = tests_.front().span.end;
      open(tests_.front());
      tests_.pop_front();
    } else if (const auto heading = heading_of(text(), line)) {
      close_while([&](const Node& node) { return node.kind != Node::Kind::Section || node.depth >= heading->level; });
      open({.kind = Node::Kind::Section, .span = source, .depth = heading->level, .title = heading->title.in(text())});
    } else {
      line.tag = written_tag(line);
      if (line.tag) open_passage(*line.tag, line.quote_depth, source);
    }
    for (Node* node : open_) node->span.end = source.end;
    line.node = open_.back();
    tree_.lines_.push_back(line);
  }

  /// What only reads as a tag once a comment is cut out of it is none.
  std::optional<Tag> written_tag(const ChapterLine& line) const {
    const auto tag = tag_of(text(), line);
    const auto is_whole = [&](Span span) { return tree_.visible_.to_source(span).size() == span.size(); };
    const bool is_written =
        tag && is_whole({line.span.begin, tag->word.end}) && (tag->kind == Tag::Kind::Delegated || is_whole(tag->id));
    return is_written ? tag : std::nullopt;
  }

  void open_passage(const Tag& tag, std::size_t depth, Span source) {
    // A second tag of one sort at one depth is an error, and ends the passage of the first.
    const Node* rival = tag.is_authority() ? open_.back()->authority() : open_.back()->ruleset();
    if (rival != nullptr && rival->depth == depth)
      close_while([&](const Node& node) { return &node != rival->parent; });
    const Span id = tag.kind == Tag::Kind::Delegated ? Span() : tree_.visible_.to_source(tag.id);
    open({.kind = Node::Kind::Passage,
          .span = source,
          .depth = depth,
          .tag = tag.kind,
          .id = id.in(tree_.file_.text()),
          .is_initial_ruleset = tag.kind == Tag::Kind::Ruleset && tag.rest.in(text()) == "(initial)"});
  }

  void add_hidden_tests_before(std::size_t offset) {
    for (; !tests_.empty() && tests_.front().is_hidden && tests_.front().span.begin < offset; tests_.pop_front()) {
      open(tests_.front());
      open_.pop_back();
    }
  }

  void open(Node node) {
    node.parent = open_.empty() ? nullptr : open_.back();
    open_.push_back(&tree_.nodes_.emplace_back(node));
  }

  /// The chapter itself stays open.
  template <typename Predicate>
  void close_while(Predicate has_ended) {
    while (open_.size() > 1 && has_ended(*open_.back())) open_.pop_back();
  }

  ChapterTree& tree_;
  /// Those that are still to come.
  std::deque<Node> tests_;
  std::size_t test_end_ = 0;
  std::vector<Node*> open_;
};

ChapterTree::ChapterTree(const File& chapter) : file_(chapter), visible_(chapter.text()) { Builder(*this).build(); }

const ChapterTree::Node& ChapterTree::node_at(std::size_t offset) const {
  const std::size_t line = visible_.buffer().line_of(visible_.from_source(offset));
  return line < lines_.size() ? *lines_[line].node : nodes_.front();
}

const ChapterTree::Node* ChapterTree::Node::section() const {
  return nearest_node(this, [](const Node& node) { return node.kind == Kind::Section; });
}

const ChapterTree::Node* ChapterTree::Node::authority() const {
  return nearest_node(this,
                      [](const Node& node) { return node.kind == Kind::Passage && node.tag != Tag::Kind::Ruleset; });
}

const ChapterTree::Node* ChapterTree::Node::ruleset() const {
  return nearest_node(this,
                      [](const Node& node) { return node.kind == Kind::Passage && node.tag == Tag::Kind::Ruleset; });
}

}  // namespace opengdd
