// Reads Polyanya's .mesh files: a stream of numbers, in which line breaks mean nothing.
#include "loose_mesh.h"
#include "text_lines.h"

#include <troupe/core/text.h>
#include <troupe/exchange/readers.h>

#include <fmt/core.h>

namespace troupe::exchange {
namespace {

struct Word {
    std::string_view text;
    int line;
};

class MeshReader {
public:
    MeshReader(std::string_view text, std::string_view name) : mistakes_(name) {
        int number = 0;
        for (const std::string_view line : lines_of(text)) {
            ++number;
            for (const std::string_view word : words_of(line.substr(0, line.find("//"))))
                words_.push_back({word, number});
        }
    }

    Result<LooseMesh> read() {
        read_header();
        for (std::int64_t i = 0; i < vertex_count_ && !lost_; ++i) read_vertex();
        for (std::int64_t i = 0; i < polygon_count_ && !lost_; ++i) read_polygon();
        if (!lost_ && next_ < words_.size()) {
            mistakes_.add(words_[next_].line,
                          fmt::format("more follows the {} polygons that the header counts", polygon_count_));
        }
        if (mistakes_.any()) return mistakes_.error();
        // A file whose y runs down has all its polygons the other way round.
        for (LoosePolygon& polygon : mesh_.polygons) {
            if (twice_area_ < 0) polygon.reverse();
        }
        return std::move(mesh_);
    }

private:
    int line() const { return next_ == 0 ? 1 : words_[next_ - 1].line; }

    std::optional<std::string_view> take(std::string_view what) {
        if (!lost_ && next_ == words_.size()) mistakes_.add(line(), fmt::format("the file ends before {}", what));
        lost_ = lost_ || next_ == words_.size() || mistakes_.too_many();
        return lost_ ? std::nullopt : std::optional{words_[next_++].text};
    }

    std::optional<std::int64_t> whole(std::string_view what, std::int64_t least, std::int64_t most) {
        const auto word = take(what);
        const auto number = word ? parse_whole(*word, least, most) : std::nullopt;
        if (word && !number) {
            mistakes_.add(line(), fmt::format("{} must be a whole number from {} to {}, not {}", what, least, most,
                                              in_quotes(*word)));
        }
        return number;
    }

    // After a wrong count, no later number can be told for what it is.
    std::int64_t count(std::string_view what, std::int64_t least) {
        const auto number = whole(what, least, std::numeric_limits<std::int32_t>::max());
        lost_ = lost_ || !number;
        return number.value_or(0);
    }

    double coordinate() {
        const auto word = take("a coordinate");
        const auto number = word ? parse_coordinate(*word) : std::nullopt;
        if (word && !number) {
            mistakes_.add(line(), fmt::format("a coordinate must be a number from -{0:.0f} to {0:.0f}, not {1}",
                                              farthest, in_quotes(*word)));
        }
        return number.value_or(0);
    }

    void read_header() {
        if (const auto word = take("the word 'mesh'"); word && to_lower(*word) != "mesh") {
            mistakes_.add(line(), fmt::format("a Polyanya mesh begins with the word 'mesh', not {}", in_quotes(*word)));
            lost_ = true;
        }
        const auto version = whole("the version", 2, 3);
        lost_ = lost_ || !version;
        is_version_3_ = version == 3;
        vertex_count_ = count("the number of vertices", 0);
        polygon_count_ = count("the number of polygons", 0);
    }

    void read_vertex() {
        LooseCorner& vertex = vertices_.emplace_back();
        vertex.x = coordinate();
        vertex.z = coordinate();
        if (is_version_3_) return;
        const std::int64_t neighbours = count("the number of a vertex's polygons", 0);
        for (std::int64_t i = 0; i < neighbours && !lost_; ++i) read_neighbour();
    }

    // Version 2 counts from 0, with -1 for none. Version 3 counts from 1, and negates one that cannot be entered.
    std::uint32_t read_neighbour() {
        const std::int64_t first = is_version_3_ ? 1 : 0;
        const auto number =
            whole("a neighbouring polygon", is_version_3_ ? -polygon_count_ : -1, polygon_count_ - 1 + first);
        return number && *number >= first ? static_cast<std::uint32_t>(*number - first) : LooseCorner::wall;
    }

    void read_polygon() {
        const std::int64_t first = is_version_3_ ? 1 : 0;
        const bool is_ground =
            !is_version_3_ || whole("a polygon's first number, for whether it is ground,", 0, 1) == 1;
        const std::int64_t sides = count("the number of a polygon's sides", 3);
        LoosePolygon polygon{.line = line()};
        std::vector<LooseCorner>& corners = polygon.corners;
        for (std::int64_t i = 0; i < sides && !lost_; ++i) {
            const auto vertex = whole("a polygon's vertex", first, vertex_count_ - 1 + first);
            corners.push_back(vertex ? vertices_[static_cast<std::size_t>(*vertex - first)] : LooseCorner{});
        }
        // The file gives the neighbour across the edge that ends at each corner.
        for (std::size_t i = 0; i < corners.size(); ++i) {
            corners[(i + corners.size() - 1) % corners.size()].beyond = read_neighbour();
        }
        if (!is_ground) corners.clear();
        for (std::size_t i = 2; i < corners.size(); ++i) {
            twice_area_ += (corners[i - 1].x - corners[0].x) * (corners[i].z - corners[0].z) -
                           (corners[i - 1].z - corners[0].z) * (corners[i].x - corners[0].x);
        }
        mesh_.polygons.push_back(std::move(polygon));
    }

    std::vector<Word> words_;
    std::size_t next_ = 0;
    bool lost_ = false; // Nothing more can be read.
    Mistakes mistakes_;
    bool is_version_3_ = false;
    std::int64_t vertex_count_ = 0;
    std::int64_t polygon_count_ = 0;
    std::vector<LooseCorner> vertices_;
    double twice_area_ = 0;
    LooseMesh mesh_;
};

} // namespace

Result<NavMeshDef> read_polyanya(ByteView file, std::string_view name, Report* warnings) {
    const auto text = decode_text(file);
    if (!text) return text.error().at(name);
    const auto mesh = MeshReader{*text, name}.read();
    if (!mesh) return mesh.error();
    return assemble(*mesh, name, warnings);
}

} // namespace troupe::exchange
