#include "history.h"

namespace troupe::inspect {
namespace {

constexpr std::size_t max_kept_moves = 256;
constexpr std::size_t max_kept_points = 3;

bool concerns(const Happening& happening, std::string_view name) {
    constexpr std::array<std::string_view, 4> commonplace{"noise", "shot", "impact", "blast"};
    const bool is_involved = happening.agent == name || (happening.type == "died" && happening.other == name);
    return is_involved && std::ranges::count(commonplace, happening.type) == 0;
}

// A tree that only goes on, or that ends as it did in the last tick, is no news.
bool has_turned(const Mind& mind, const Mind* before) {
    if (before == nullptr) return !mind.trace->empty();
    const auto is_news = [&](const Move& move) {
        if (move.kind == brain::TraceKind::pulsed || move.kind == brain::TraceKind::aborted) return true;
        return move.kind != brain::TraceKind::entered && std::ranges::count(*before->running, move.node) > 0;
    };
    return *mind.running != *before->running || std::ranges::any_of(*mind.trace, is_news);
}

void add_changes(const Mind& mind, const Mind* earlier, std::vector<KeyChange>& changes) {
    if (earlier == nullptr || earlier->tree != mind.tree || earlier->keys->size() != mind.keys->size()) return;
    for (std::uint32_t key = 0; key < mind.keys->size(); ++key) {
        if ((*earlier->keys)[key] != (*mind.keys)[key] && std::ranges::count(changes, key, &KeyChange::key) == 0)
            changes.push_back({key, (*earlier->keys)[key]});
    }
}

void add_mind(const Mind& mind, const Mind* before, const Mind* before_that, Moment& moment) {
    moment.tree = mind.tree->id;
    if (before != nullptr && before->tree == mind.tree) moment.was_running = *before->running;
    moment.running = *mind.running;
    moment.trace = *mind.trace;
    moment.trace.resize(std::min(moment.trace.size(), max_kept_moves));
    moment.keys = *mind.keys;
    moment.states = *mind.states;
    add_changes(mind, before, moment.changes);
    add_changes(mind, before_that, moment.changes);
}

} // namespace

std::vector<Moment> find_moments(Tape& tape, std::string_view name, std::size_t begin, std::size_t end,
                                 std::vector<Shared<TreeSheet>>& trees) {
    std::vector<Moment> moments;
    std::array<Shared<Frame>, 3> frames; // This one, and the two before.
    const auto mind_in = [&](int age) {
        return frames[age] && frames[age]->tick + age == frames[0]->tick ? frames[age]->find_mind(name) : nullptr;
    };
    for (std::size_t index = begin - std::min<std::size_t>(begin, 2); index < end; ++index) {
        frames = {tape.frame(index), frames[0], frames[1]};
        if (index < begin || !frames[0]) continue;
        Moment moment{.frame = index, .tick = frames[0]->tick};
        std::ranges::copy_if(frames[0]->happenings, std::back_inserter(moment.happenings),
                             [&](const Happening& one) { return concerns(one, name); });
        const Mind* const mind = mind_in(0);
        if (mind != nullptr && mind->query && mind->query->tick == moment.tick && mind_in(1) != nullptr) {
            moment.query = *mind->query;
            moment.query->points.resize(std::min(moment.query->points.size(), max_kept_points));
        }
        const bool has_tree = mind != nullptr && mind->tree;
        if (moment.happenings.empty() && !moment.query && !(has_tree && has_turned(*mind, mind_in(1)))) continue;
        if (has_tree) add_mind(*mind, mind_in(1), mind_in(2), moment);
        if (has_tree && std::ranges::count(trees, mind->tree) == 0) trees.push_back(mind->tree);
        moments.push_back(std::move(moment));
    }
    return moments;
}

} // namespace troupe::inspect
