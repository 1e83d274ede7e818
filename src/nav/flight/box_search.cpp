// The search through the boxes.
#include "box_search.h"

#include <limits>

namespace troupe::nav::flight {
namespace {

constexpr std::size_t usual_visits = 1024;
/// In open air very many ways are nearly as short as the best. Leaning towards the goal skips most of them.
constexpr double haste = 1.1;

/// The point just inside `box`, behind the face that it shares with `before`, that lies best between two points.
Point best_entry(const Box& before, const Box& box, const Point& from, const Point& to) {
    Point low{};
    Point high{};
    int across = 0;
    for (int axis = 0; axis < 3; ++axis) {
        low[axis] = std::max(before.min[axis], box.min[axis]) + inset;
        high[axis] = std::min(before.max[axis], box.max[axis]) - inset;
        if (low[axis] > high[axis]) across = axis;
    }
    low[across] = high[across] = box.min[across] == before.max[across] ? low[across] : high[across];

    const double near = std::abs(from[across] - low[across]);
    const double whole = near + std::abs(to[across] - low[across]);
    const Point straight = between(from, to, whole > 0 ? near / whole : 0);
    Point entry{};
    for (int axis = 0; axis < 3; ++axis) entry[axis] = std::min(std::max(straight[axis], low[axis]), high[axis]);
    for (const int turn : {1, 2}) {
        const int held = (across + turn) % 3;
        const int other = 3 - across - held;
        if (entry[held] != straight[held])
            entry[other] = std::min(std::max(best_along(other, from, entry, to), low[other]), high[other]);
    }
    return entry;
}

} // namespace

BoxSearch::BoxSearch(const Space& space, std::pmr::memory_resource* memory)
    : space_(&space), visits_(memory), visit_of_(usual_visits, memory), open_(usual_visits, memory) {
    visits_.reserve(usual_visits);
}

std::uint32_t BoxSearch::find(const Place& start, const Place& goal, Polyline& line) {
    goal_ = goal.point;
    visit_of_.clear();
    open_.clear();
    visits_.assign({{.entry = space_->boxes[start.box].hold(start.point), .box = start.box, .is_closed = true}});
    visit_of_.at(start.box, 0);

    std::uint32_t work = 1;
    std::uint32_t current = 0;
    for (; visits_[current].box != goal.box; ++work) {
        expand(current);
        // The goal is on this island, so the list cannot run out before it.
        while (visits_[current].is_closed) current = open_.pop();
        make_sure(visits_[current]);
        visits_[current].is_closed = true;
    }
    line.assign({goal.point, space_->boxes[goal.box].hold(goal.point)});
    trace(current, line);
    line.push_back(start.point);
    std::ranges::reverse(line);
    return work;
}

BoxSearch::Visit BoxSearch::way_in(std::uint32_t turn, std::uint32_t from_box, std::uint32_t box) const {
    const Visit& from = visits_[turn];
    const Point entry = best_entry(space_->boxes[from_box], space_->boxes[box], from.entry, goal_);
    const double cost = from.cost + distance(from.entry, entry);
    return {.entry = entry, .cost = cost, .estimate = cost + haste * distance(entry, goal_), .box = box, .turn = turn};
}

// The line from the last turn was taken on trust. If it is blocked, the way turns in a neighbouring box instead.
void BoxSearch::make_sure(Visit& visit) {
    if (space_->keeps_margin(visit.entry, visits_[visit.turn].entry)) return;
    visit.estimate = std::numeric_limits<double>::infinity();
    for (const std::uint32_t neighbour : space_->neighbours(visit.box)) {
        const std::uint32_t index = visit_of_.at(neighbour, none);
        if (index == none || !visits_[index].is_closed) continue;
        const Visit way = way_in(index, neighbour, visit.box);
        if (way.estimate < visit.estimate) visit = way;
    }
}

void BoxSearch::expand(std::uint32_t index) {
    const std::uint32_t box = visits_[index].box;
    const std::uint32_t turn = index == 0 ? 0 : visits_[index].turn;
    for (const std::uint32_t neighbour : space_->neighbours(box)) {
        std::uint32_t& known = visit_of_.at(neighbour, none);
        if (known != none && visits_[known].is_closed) continue;
        const Visit way = way_in(turn, box, neighbour);
        if (known == none) {
            known = static_cast<std::uint32_t>(visits_.size());
            visits_.push_back(way);
        } else if (way.estimate < visits_[known].estimate) {
            visits_[known] = way;
        } else {
            continue;
        }
        open_.push(static_cast<float>(way.estimate), known);
    }
}

void BoxSearch::trace(std::uint32_t last, Polyline& line) const {
    for (std::uint32_t index = last; index != none; index = visits_[index].turn) {
        const Visit& visit = visits_[index];
        line.push_back(visit.entry);
        // A line that was not tested comes from the next box. It is sure to be clear if it leaves that box squarely.
        if (visit.turn != none && !space_->keeps_margin(visit.entry, visits_[visit.turn].entry))
            line.push_back(space_->boxes[visits_[visit.turn].box].hold(visit.entry));
    }
}

} // namespace troupe::nav::flight
