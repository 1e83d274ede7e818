// Paints each floor by the triangle under its centre, traces the borders between the paints, straightens them, and
// divides the tile along them.
#include "painter.h"

namespace troupe::bake {
namespace {

constexpr float flush = 0.005f; ///< Metres under the ground at which a triangle still shows.

// In cells. A straight edge's steps stray up to half a cell to either side, so one line must be allowed a whole one.
constexpr float straightness = 1.01f;
constexpr float border_reach = straightness + 0.75f; ///< Within this of a border, a floor's paint may disagree with it.
constexpr int block_cells = 8;

Vec2 step_to(int direction) { return {static_cast<float>(step_x[direction]), static_cast<float>(step_z[direction])}; }

Vec3 nearest_on(Vec3 from, Vec3 to, Vec2 point) {
    const Vec2 along = flat(to - from);
    const float part = dot(point - flat(from), along) / std::max(length_squared(along), 1e-6f);
    return part >= 1 ? to : from + (to - from) * std::max(part, 0.0f);
}

} // namespace

void Painter::paint(TileDef& tile, const Floors& floors, const TiledLevel& level, int column, int row) {
    floors_ = &floors;
    storey_ = level.min_height() / 2;
    if (!paint_floors(level, column, row)) return;
    fill_cracks();
    trace_borders();
    sort_borders();
    std::vector<nav::Divider> dividers;
    dividers.reserve(borders_.size());
    const auto on_lattice = [](Vec3 point) { return LatticePoint{} + flat(point) * units_per_cell; };
    for (const Border& border : borders_) dividers.push_back({on_lattice(border.from), on_lattice(border.to)});
    const auto area = [&](LatticePoint point, float height) { return std::optional{area_at(in_cells(point), height)}; };
    tile = nav::divide(std::move(tile), dividers, area, level.grid().lattice);
}

/// Returns whether any got paint.
bool Painter::paint_floors(const TiledLevel& level, int column, int row) {
    paints_.clear();
    for (const std::uint32_t triangle : level.triangles_near(column, row)) {
        const Paint paint = level.paint_of(triangle);
        if (paint.rank == 0) continue;
        Voxels::for_each_centre(level, column, row, triangle, [&](int cell, float height) {
            for (std::uint32_t floor = floors_->start(cell); floor < floors_->start(cell + 1); ++floor) {
                if (std::abs((*floors_)[floor].surface - height) > flush) continue;
                paints_.resize(floors_->count());
                if (paint.rank > paints_[floor].rank) paints_[floor] = paint;
            }
        });
    }
    return !paints_.empty();
}

/// The mesh spans cracks, in which no triangle lies under a cell's centre.
void Painter::fill_cracks() {
    for (const int direction : {0, 1}) {
        for (std::uint32_t floor = 0; floor < paints_.size(); ++floor) {
            const std::uint32_t one = (*floors_)[floor].links[direction];
            const std::uint32_t other = (*floors_)[floor].links[direction + 2];
            if (paints_[floor].rank != 0 || one == none || other == none) continue;
            if (area_of(one) == area_of(other)) paints_[floor].area = area_of(one);
        }
    }
}

std::vector<Painter::Step> Painter::find_steps() const {
    std::vector<Step> steps;
    for (int z = 0, cell = 0; z < floors_->size(); ++z) {
        for (int x = 0; x < floors_->size(); ++x, ++cell) {
            for (std::uint32_t floor = floors_->start(cell); floor < floors_->start(cell + 1); ++floor) {
                for (int direction = 0; direction < 4 && area_of(floor) != AreaId::ground; ++direction) {
                    const std::uint32_t beside = (*floors_)[floor].links[direction];
                    if (beside != none && area_of(beside) < area_of(floor)) steps.push_back({{floor, x, z}, direction});
                }
            }
        }
    }
    return steps;
}

void Painter::trace_borders() {
    borders_.clear();
    const std::vector<Step> steps = find_steps();
    std::vector<bool> follows(4 * paints_.size());
    for (const Step step : steps) {
        if (const auto next = after(step)) follows[next->key()] = true;
    }
    // Lines with ends go first. What is left are loops.
    std::vector<bool> traced(follows.size());
    for (const bool loops : {false, true}) {
        for (const Step step : steps) {
            if (!traced[step.key()] && follows[step.key()] == loops) trace(step, traced);
        }
    }
}

/// None where the ground ends, or a third area begins.
std::optional<Painter::Step> Painter::after(Step step) const {
    const auto beside = [&](FloorAt place, int direction) {
        return FloorAt{(*floors_)[place.floor].links[direction], place.x + step_x[direction],
                       place.z + step_z[direction]};
    };
    // The line turns left, goes straight on or turns right, whichever is the first to keep its own area on the left.
    Step next{step.place, (step.direction + 1) % 4};
    for (int turns = 0; turns < 3; ++turns) {
        const FloorAt beyond = beside(next.place, next.direction);
        if (beyond.floor == none) break;
        if (area_of(beyond.floor) == area_beyond(step)) return next;
        if (area_of(beyond.floor) != area_of(step.place.floor)) break;
        next = {beyond, (next.direction + 3) % 4};
    }
    return std::nullopt;
}

void Painter::trace(Step step, std::vector<bool>& traced) {
    const Border border{.left = area_of(step.place.floor), .right = area_beyond(step)};
    const auto point_on = [&](Step one, float along) {
        const Vec2 centre{static_cast<float>(one.place.x) + 0.5f, static_cast<float>(one.place.z) + 0.5f};
        return lift(centre + step_to(one.direction) * 0.5f + step_to((one.direction + 1) % 4) * along,
                    (*floors_)[one.place.floor].surface);
    };
    std::vector<Vec3> line{point_on(step, -0.5f)};
    for (std::optional<Step> next = step; next && !traced[next->key()]; next = after(step)) {
        step = *next;
        traced[step.key()] = true;
        line.push_back(point_on(step, 0));
    }
    line.push_back(point_on(step, 0.5f));
    simplify(line, border, false);
}

/// By splitting at the furthest point (Douglas and Peucker, 1973). The halves of a loop must bend, or it has no inside.
void Painter::simplify(std::span<const Vec3> line, Border border, bool must_bend) {
    border.from = line.front();
    border.to = line.back();
    const bool is_loop = flat(border.from) == flat(border.to);
    std::size_t furthest = 0;
    float greatest = must_bend || is_loop ? 0 : 1;
    for (std::size_t i = 1; i + 1 < line.size(); ++i) {
        const Vec3 offset = line[i] - nearest_on(border.from, border.to, flat(line[i]));
        const float error = std::max(length(flat(offset)) / straightness, 2 * std::abs(offset.y) / storey_);
        if (error <= greatest) continue;
        greatest = error;
        furthest = i;
    }
    if (furthest == 0) {
        borders_.push_back(border);
        return;
    }
    simplify(line.first(furthest + 1), border, is_loop);
    simplify(line.subspan(furthest), border, is_loop);
}

int Painter::block_of(float at) const { return std::clamp(round_down(at / block_cells), 0, blocks_across_ - 1); }

void Painter::sort_borders() {
    blocks_across_ = floors_->size() / block_cells + 1;
    blocks_.resize(static_cast<std::size_t>(blocks_across_) * blocks_across_);
    for (std::vector<std::uint32_t>& block : blocks_) block.clear();
    for (std::uint32_t index = 0; index < borders_.size(); ++index) {
        Bounds box;
        box.include(borders_[index].from);
        box.include(borders_[index].to);
        for (int z = block_of(box.min.z - border_reach); z <= block_of(box.max.z + border_reach); ++z) {
            for (int x = block_of(box.min.x - border_reach); x <= block_of(box.max.x + border_reach); ++x) {
                blocks_[z * blocks_across_ + x].push_back(index);
            }
        }
    }
}

AreaId Painter::area_at(Vec2 point, float height) const {
    const Floor* floor = floors_->near(round_down(point.x), round_down(point.z), height);
    AreaId area = floor == nullptr ? AreaId::ground : area_of(floors_->index_of(*floor));
    const float max_rise = storey_ + (floor == nullptr ? 0 : 2 * floor->rise);
    // Of two borders whose common end is nearest, the one that the point is more squarely beside tells its side.
    std::pair<float, float> best{square(border_reach), 0};
    for (const std::uint32_t index : blocks_[block_of(point.z) * blocks_across_ + block_of(point.x)]) {
        const Border& border = borders_[index];
        const Vec3 nearest = nearest_on(border.from, border.to, point);
        const float squared = length_squared(point - flat(nearest));
        if (squared > best.first || std::abs(nearest.y - height) > max_rise) continue;
        const float to_the_right = cross(normalized(flat(border.to - border.from)), point - flat(border.from));
        if (std::pair{squared, -std::abs(to_the_right)} >= best) continue;
        best = {squared, -std::abs(to_the_right)};
        area = to_the_right > 0 ? border.right : border.left;
    }
    return area;
}

} // namespace troupe::bake
