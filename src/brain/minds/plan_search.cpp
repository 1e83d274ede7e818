// Moves that can never be made, or never help, are dropped first. The estimate is consistent, so the first plan found
// is the cheapest.
#include "plan_search.h"

#include <troupe/core/random.h>

#include <algorithm>
#include <bit>
#include <limits>

namespace troupe::brain::detail {
namespace {

constexpr std::uint32_t no_state = ~0U;
constexpr std::size_t min_table = 64;
constexpr double never = std::numeric_limits<double>::infinity();

bool lies_in(const Pattern& part, const Pattern& all) { return !((part.yes & ~all.yes) | (part.no & ~all.no)).any(); }

/// Whether that was news.
bool extend(Pattern& all, const Pattern& more) {
    const bool is_news = !lies_in(more, all);
    all = {all.yes | more.yes, all.no | more.no};
    return is_news;
}

} // namespace

int Facts::count() const {
    int total = 0;
    for (const std::uint64_t word : words) total += std::popcount(word);
    return total;
}

bool PlanSearch::Entry::operator<(const Entry& other) const {
    if (estimate != other.estimate) return estimate > other.estimate;
    return cost != other.cost ? cost < other.cost : state > other.state;
}

// As if a fact that has once had a value could have it at any time.
bool PlanSearch::keep_possible_moves(const Facts& start) {
    Pattern possible{start, ~start};
    for (bool grew = true; grew;) {
        grew = false;
        for (const Move& move : moves_)
            grew = (lies_in(move.needs, possible) && extend(possible, move.effects)) || grew;
    }
    std::erase_if(moves_, [&](const Move& move) { return !lies_in(move.needs, possible); });
    return lies_in(goal_, possible);
}

void PlanSearch::keep_useful_moves() {
    Pattern useful = goal_;
    const auto helps = [&](const Move& move) { return move.effects.shared_with(useful).any(); };
    for (bool grew = true; grew;) {
        grew = false;
        for (const Move& move : moves_) grew = (helps(move) && extend(useful, move.needs)) || grew;
    }
    std::erase_if(moves_, [&](const Move& move) { return !helps(move); });
    relevant_ = useful.yes | useful.no;
}

void PlanSearch::begin(const Facts& start, const Pattern& goal) {
    goal_ = goal;
    expansions_ = 0;
    wants_.clear();
    states_.clear();
    open_.clear();
    table_.assign(min_table, no_state);
    if (goal.is_contradictory() || !keep_possible_moves(start)) return;
    keep_useful_moves();
    for (std::size_t fact = 0; fact < max_facts; ++fact) {
        if (!goal.yes.has(fact) && !goal.no.has(fact)) continue;
        Want& want = wants_.emplace_back(Want{fact, never, never});
        for (const Move& move : moves_) {
            const Facts brought = move.effects.shared_with(goal);
            if (!brought.has(fact)) continue;
            want.alone = std::min(want.alone, move.cost);
            want.shared = std::min(want.shared, move.cost / brought.count());
        }
    }
    reach({start & relevant_, 0, no_state, 0});
}

double PlanSearch::estimate(const Facts& facts) const {
    const Facts unmet = goal_.unmet_in(facts);
    double dearest = 0;
    double sum = 0;
    for (const Want& want : wants_) {
        if (!unmet.has(want.fact)) continue;
        dearest = std::max(dearest, want.alone);
        sum += want.shared;
    }
    return std::max(dearest, sum);
}

std::uint32_t& PlanSearch::slot_of(const Facts& facts) {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : facts.words) hash = Random{hash ^ word}.next();
    for (;; ++hash) {
        std::uint32_t& slot = table_[hash & (table_.size() - 1)];
        if (slot == no_state || states_[slot].facts == facts) return slot;
    }
}

void PlanSearch::reach(const State& state) {
    if (2 * states_.size() >= table_.size()) {
        table_.assign(2 * table_.size(), no_state);
        for (std::uint32_t known = 0; known < states_.size(); ++known) slot_of(states_[known].facts) = known;
    }
    std::uint32_t& slot = slot_of(state.facts);
    if (slot != no_state && states_[slot].cost <= state.cost) return;
    const double rest = estimate(state.facts);
    if (rest == never) return;
    if (slot == no_state) {
        slot = static_cast<std::uint32_t>(states_.size());
        states_.push_back(state);
    }
    states_[slot] = state;
    open_.push_back({state.cost + rest, state.cost, slot});
    std::ranges::push_heap(open_, std::less{});
}

PlanSearch::Outcome PlanSearch::advance_to(std::size_t expansions) {
    while (!open_.empty()) {
        const Entry entry = open_.front();
        const State state = states_[entry.state];
        const bool is_stale = entry.cost > state.cost;
        if (!is_stale && goal_.holds_in(state.facts)) {
            trace(entry.state);
            return Outcome::found;
        }
        if (!is_stale && expansions_ >= expansions) return Outcome::pending;
        std::ranges::pop_heap(open_, std::less{});
        open_.pop_back();
        if (is_stale) continue;
        ++expansions_;
        for (const Move& move : moves_) {
            if (move.needs.holds_in(state.facts))
                reach({move.effects.applied_to(state.facts) & relevant_, state.cost + move.cost, entry.state, move.id});
        }
    }
    return Outcome::none;
}

void PlanSearch::trace(std::uint32_t end) {
    cost_ = states_[end].cost;
    plan_.clear();
    for (const State* state = &states_[end]; state->parent != no_state; state = &states_[state->parent])
        plan_.push_back(state->move);
    std::ranges::reverse(plan_);
}

} // namespace troupe::brain::detail
