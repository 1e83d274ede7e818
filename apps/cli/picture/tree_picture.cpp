#include "picture/tree_picture.h"

#include "io/console.h"
#include "picture/canvas.h"
#include "picture/palette.h"

#include <troupe/brain/node.h>
#include <troupe/core/files.h>

#include <deque>

namespace troupe::cli {
namespace {

constexpr std::size_t max_boxes = 300;
constexpr std::size_t max_columns = 24;
constexpr std::size_t max_port_lines = 4;
constexpr double widest_text = 260;
constexpr double line_height = 15;
constexpr double padding = 7;
constexpr double column_gap = 30;
constexpr double row_gap = 7;
constexpr double margin = 24;
constexpr double heading = 84;
constexpr Font title_font{.colour = palette::ink, .size = 12.5, .bold = true};
constexpr Font port_font{.colour = palette::soft_ink, .size = 11};

Colour colour_of(brain::NodeKind kind) {
    constexpr std::array colours{rgb(0x14854a), rgb(0xb39500), rgb(0x0b8aa3), rgb(0x8a2fc2),
                                 rgb(0x1d5fd1), rgb(0x8893a0), rgb(0xc22f8c)};
    return colours[static_cast<std::size_t>(kind)];
}

struct Card {
    std::vector<std::string> lines{}; ///< The first is its title.
    brain::NodeKind kind{};
    bool is_running = false;
    std::size_t column = 0;
    std::vector<Card*> children{};
    Box box{};

    double height() const { return line_height * static_cast<double>(lines.size()) + padding; }
    double middle() const { return (box.top + box.bottom) / 2; }
};

class TreeSheet {
public:
    TreeSheet(const brain::Tree& tree, FunctionRef<bool(std::uint32_t)> is_running) {
        std::vector<std::vector<std::uint32_t>> children(tree.node_count() + 1); // The last has the roots.
        for (std::uint32_t node = 0; node < tree.node_count(); ++node)
            children[std::min<std::size_t>(tree.node(node).parent, tree.node_count())].push_back(node);
        // Breadth first, so that it is the depths that are left out.
        for (std::deque<std::pair<Card*, std::size_t>> queue{{&top_, tree.node_count()}}; !queue.empty();
             queue.pop_front()) {
            const auto [parent, index] = queue.front();
            const std::size_t column = parent == &top_ ? 0 : parent->column + 1;
            for (const std::uint32_t node : children[index]) {
                if (cards_.size() >= max_boxes || column >= max_columns) {
                    parent->lines.push_back("and " + counted(children[index].size() - parent->children.size(),
                                                             "more branch", "more branches"));
                    break;
                }
                Card& card = cards_.emplace_back(
                    Card{lines_of(tree.node(node)), tree.node(node).kind, is_running(node), column});
                parent->children.push_back(&card);
                queue.emplace_back(&card, node);
            }
        }
        lay_out();
    }

    Point size() const { return {right_ + margin, bottom_ + margin}; }

    void draw(Canvas& canvas) const {
        for (const bool is_running : {false, true}) {
            for (const Card& card : cards_) {
                for (const Card* child : card.children) {
                    if (child->is_running == is_running) draw_edge(canvas, card, *child);
                }
            }
        }
        for (const Card& card : cards_) draw_card(canvas, card);
    }

private:
    std::string shortened(std::string text, const Font& font) {
        text = printable(text.substr(0, 200));
        if (ruler_.text_width(text, font) <= widest_text) return text;
        while (ruler_.text_width(text + "…", font) > widest_text) {
            while ((static_cast<unsigned char>(text.back()) & 0xC0U) == 0x80U) text.pop_back();
            text.pop_back();
        }
        return text + "…";
    }

    std::vector<std::string> lines_of(const brain::NodeView& node) {
        std::vector<std::string> lines{
            shortened(std::string{node.type} + (node.label.empty() ? "" : ": ") + std::string{node.label}, title_font)};
        for (std::string_view rest = node.ports; !rest.empty() && lines.size() <= max_port_lines;) {
            const std::size_t end = std::min(rest.find('\n'), rest.size());
            const bool has_more = lines.size() == max_port_lines && end < rest.size();
            lines.push_back(shortened(std::string{rest.substr(0, end)} + (has_more ? " …" : ""), port_font));
            rest.remove_prefix(std::min(end + 1, rest.size()));
        }
        return lines;
    }

    void lay_out() {
        double next = heading;
        for (Card* root : top_.children) next = place(*root, margin, next);
        bottom_ = next;
    }

    /// Returns where the next branch can begin. A parent stands level with the middle of its children.
    double place(Card& card, double left, double top) {
        double width = 0;
        for (const std::string& line : card.lines)
            width = std::max(width, ruler_.text_width(line, &line == card.lines.data() ? title_font : port_font));
        const double right = left + width + 2 * padding + 4;
        right_ = std::max(right_, right);
        double next =
            top + (card.children.size() == 1 ? std::max(card.height() - card.children[0]->height(), 0.0) / 2 : 0);
        for (Card* child : card.children) next = place(*child, right + column_gap, next);
        const double level =
            card.children.empty()
                ? top
                : (card.children.front()->middle() + card.children.back()->middle() - card.height()) / 2;
        card.box = {left, std::max(top, level), right, std::max(top, level) + card.height()};
        return std::max(next, card.box.bottom + row_gap);
    }

    static void draw_edge(Canvas& canvas, const Card& from, const Card& to) {
        const double bend = from.box.right + column_gap / 2;
        const std::array points{Point{from.box.right, from.middle()}, Point{bend, from.middle()},
                                Point{bend, to.middle()}, Point{to.box.left, to.middle()}};
        canvas.polyline(points, to.is_running ? Pen{palette::caution, 2.5}
                                              : Pen{mix(palette::rule, palette::soft_ink, 0.4), 1.2});
    }

    static void draw_card(Canvas& canvas, const Card& card) {
        const Box& box = card.box;
        const Colour colour = colour_of(card.kind);
        canvas.fill(box,
                    mix(palette::white, card.is_running ? palette::caution : colour, card.is_running ? 0.2 : 0.07));
        canvas.outline(std::array{Point{box.left, box.top}, Point{box.right, box.top}, Point{box.right, box.bottom},
                                  Point{box.left, box.bottom}},
                       card.is_running ? Pen{palette::caution, 2} : Pen{colour.faded(0.5), 1});
        canvas.fill(Box{box.left, box.top, box.left + 4, box.bottom}, colour);
        Point anchor{box.left + padding + 4, box.top + (padding + line_height) / 2};
        for (const std::string& line : card.lines) {
            canvas.text(anchor, line, &line == card.lines.data() ? title_font : port_font);
            anchor.y += line_height;
        }
    }

    Canvas ruler_{PictureFormat::png, 1, 1};
    Card top_;
    std::deque<Card> cards_;
    double right_ = 620;
    double bottom_ = 0;
};

} // namespace

Result<Bytes> draw_tree(std::string_view file, std::string_view subtitle, const brain::Tree& tree,
                        FunctionRef<bool(std::uint32_t)> is_running) {
    const TreeSheet sheet{tree, is_running};
    Canvas canvas{extension_of(file) == ".svg" ? PictureFormat::svg : PictureFormat::png,
                  static_cast<int>(sheet.size().x), static_cast<int>(sheet.size().y)};
    canvas.text({margin, 24}, printable(tree.name()), {.colour = palette::ink, .size = 18, .bold = true});
    canvas.text({margin, 46}, printable(subtitle), {.colour = palette::soft_ink});
    Point key{margin, 66};
    for (std::size_t kind = 0; kind <= static_cast<std::size_t>(brain::NodeKind::part); ++kind) {
        const std::string_view name = enum_names(brain::NodeKind{})[kind];
        canvas.fill(Box{key.x, key.y - 5, key.x + 4, key.y + 5}, colour_of(static_cast<brain::NodeKind>(kind)));
        canvas.text({key.x + 8, key.y}, name, port_font);
        key.x += canvas.text_width(name, port_font) + 24;
    }
    sheet.draw(canvas);
    return canvas.finish();
}

} // namespace troupe::cli
