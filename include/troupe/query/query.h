// A compiled query, and one run of it, which can span ticks and be saved.
#pragma once

#include <troupe/core/result.h>
#include <troupe/query/toolbox.h>

#include <memory>
#include <memory_resource>

namespace troupe::query {

namespace detail {
struct Plan;
} // namespace detail

/// Immutable, cheap to copy and safe to share. The default is empty.
class Query {
public:
    /// A failure lists every mistake, with the lines of the def.
    static Result<Query> compile(QueryDef def, const Toolbox& toolbox);

    explicit operator bool() const { return plan_ != nullptr; }
    const QueryDef& def() const;
    /// Every one that it names, once.
    std::span<const std::string> contexts() const;
    std::uint64_t fingerprint() const;
    const detail::Plan& plan() const { return *plan_; }

private:
    std::shared_ptr<const detail::Plan> plan_;
};

/// The queries that trees can name, and the toolbox that they are compiled with.
struct Library {
    Toolbox toolbox{};
    std::map<std::string, Query, std::less<>> queries{};
};

struct Candidate {
    static constexpr std::uint8_t not_failed = 0xff;

    Point point{};
    float score = 0;                  ///< Of the tests that it has had.
    std::uint16_t measured = 0;       ///< A bit for each test.
    std::uint8_t failed = not_failed; ///< The test that dropped it.

    bool is_dropped() const { return failed != not_failed; }
    bool has_had(std::size_t test) const { return (measured >> test & 1U) != 0; }
    void fields(auto& f) {
        f("point", point);
        f("score", score);
        f("measured", measured);
        f("failed", failed);
    }
};

enum class Outcome : std::uint8_t { running, found, none };

constexpr auto enum_names(Outcome /*outcome*/) { return std::array<std::string_view, 3>{"running", "found", "none"}; }

/// It keeps its memory from one query to the next.
class Run {
public:
    explicit Run(std::pmr::memory_resource* memory = std::pmr::get_default_resource());

    /// Notes where its contexts are now. With `is_thorough`, it measures even what cannot change the winner.
    void begin(const Query& query, const Surroundings& world, std::uint64_t seed, bool is_thorough = false);
    /// Does about this much work, in the tests' costs. A query other than the one that began it ends it as `none`.
    Outcome advance(const Query& query, const Surroundings& world, int work);

    Outcome outcome() const { return outcome_; }
    /// That it is at, or ended with.
    std::size_t option() const { return option_; }
    std::span<const Candidate> candidates() const { return candidates_; }
    /// Places among the candidates, the best first: one, unless the pick is `all`.
    std::span<const std::uint32_t> winners() const { return winners_; }
    /// What a test that the candidate has had measured, and what that added to its score.
    float raw(std::size_t candidate, std::size_t test) const { return raws_[candidate * tests_ + test]; }
    float part(const Query& query, std::size_t candidate, std::size_t test) const;
    std::uint32_t work() const { return work_; }
    /// The spots of one of the query's contexts.
    std::span<const Spot> spots(std::size_t context) const;

    void fields(auto& f) {
        f("fingerprint", fingerprint_);
        f("outcome", outcome_);
        f("option", option_);
        f("stage", stage_);
        f("cursor", cursor_);
        f("tests", tests_);
        f("work", work_);
        f("is_thorough", is_thorough_);
        f("random", random_);
        f("spots", spots_);
        f("spot_ends", spot_ends_);
        f("candidates", candidates_);
        f("raws", raws_);
        f("spans", spans_);
        f("winners", winners_);
    }

private:
    class Evaluation;
    enum class Stage : std::uint8_t { generate, measure, narrow, choose };

    std::uint64_t fingerprint_ = 0;
    Outcome outcome_ = Outcome::none;
    std::uint32_t option_ = 0;
    Stage stage_ = Stage::generate;
    std::uint32_t cursor_ = 0;
    std::uint32_t tests_ = 0;
    std::uint32_t work_ = 0;
    bool is_thorough_ = false;
    Random random_;
    std::pmr::vector<Spot> spots_;
    std::pmr::vector<std::uint32_t> spot_ends_;
    std::pmr::vector<Candidate> candidates_;
    std::pmr::vector<float> raws_;
    std::pmr::vector<float> spans_; // For each test, the values that score 0 and 1.
    std::pmr::vector<std::uint32_t> winners_;
};

} // namespace troupe::query
