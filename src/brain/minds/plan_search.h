// A* over sets of facts, which can stop and go on.
#pragma once

#include <troupe/brain/plan.h>

#include <array>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace troupe::brain::detail {

struct Facts {
    std::array<std::uint64_t, max_facts / 64> words{};

    bool has(std::size_t fact) const { return (words[fact / 64] >> (fact % 64) & 1) != 0; }
    void add(std::size_t fact) { words[fact / 64] |= std::uint64_t{1} << (fact % 64); }
    bool any() const { return *this != Facts{}; }
    int count() const;
    bool operator==(const Facts&) const = default;
    void fields(auto& f) { f("words", words); }

    friend Facts operator|(Facts a, const Facts& b) {
        for (std::size_t i = 0; i < a.words.size(); ++i) a.words[i] |= b.words[i];
        return a;
    }
    friend Facts operator&(Facts a, const Facts& b) {
        for (std::size_t i = 0; i < a.words.size(); ++i) a.words[i] &= b.words[i];
        return a;
    }
    friend Facts operator~(Facts a) {
        for (std::uint64_t& word : a.words) word = ~word;
        return a;
    }
};

/// Some facts that are true, and some that are false.
struct Pattern {
    Facts yes{};
    Facts no{};

    void add(std::size_t fact, bool value) { (value ? yes : no).add(fact); }
    bool is_contradictory() const { return (yes & no).any(); }
    Facts unmet_in(const Facts& state) const { return (yes & ~state) | (no & state); }
    bool holds_in(const Facts& state) const { return !unmet_in(state).any(); }
    Facts applied_to(const Facts& state) const { return (state | yes) & ~no; }
    /// The facts to which both give the same value.
    Facts shared_with(const Pattern& other) const { return (yes & other.yes) | (no & other.no); }
};

struct Move {
    Pattern needs{};
    Pattern effects{};
    double cost = 0;
    std::uint32_t id = 0;
};

class PlanSearch {
public:
    enum class Outcome : std::uint8_t { pending, found, none };

    explicit PlanSearch(std::pmr::memory_resource* memory)
        : moves_(memory), wants_(memory), states_(memory), table_(memory), open_(memory), plan_(memory) {}

    /// Starts afresh, with the memory that it has: clear(), add() each move, begin().
    void clear() { moves_.clear(); }
    void add(const Move& move) { moves_.push_back(move); }
    void begin(const Facts& start, const Pattern& goal);
    /// Goes on until `expansions` have been made in all.
    Outcome advance_to(std::size_t expansions);

    std::size_t expansions() const { return expansions_; }
    std::size_t states() const { return states_.size(); }
    /// Once found: the ids of its moves.
    std::span<const std::uint32_t> plan() const { return plan_; }
    double cost() const { return cost_; }

private:
    struct State {
        Facts facts;
        double cost;
        std::uint32_t parent;
        std::uint32_t move;
    };
    struct Entry {
        double estimate;
        double cost;
        std::uint32_t state;

        /// Whether it is to be expanded later.
        bool operator<(const Entry& other) const;
    };
    /// What it takes at least to bring about one fact of the goal.
    struct Want {
        std::size_t fact;
        double alone;
        double shared; ///< With each move's cost divided among the goal's facts that it brings about.
    };

    bool keep_possible_moves(const Facts& start);
    void keep_useful_moves();
    double estimate(const Facts& facts) const;
    void reach(const State& state);
    std::uint32_t& slot_of(const Facts& facts);
    void trace(std::uint32_t end);

    Pattern goal_{};
    Facts relevant_{};
    std::pmr::vector<Move> moves_;
    std::pmr::vector<Want> wants_;
    std::pmr::vector<State> states_;
    std::pmr::vector<std::uint32_t> table_;
    std::pmr::vector<Entry> open_;
    std::pmr::vector<std::uint32_t> plan_;
    std::size_t expansions_ = 0;
    double cost_ = 0;
};

} // namespace troupe::brain::detail
