// Generating, measuring and picking. Costly tests are made on the point with the best possible score, until one that
// has had them all is still the best.
#include "plan.h"

#include <algorithm>

namespace troupe::query {

using namespace detail;

namespace {

constexpr float projection_reach = 3; // Metres to the navmesh, of which most may be upright.
constexpr float sideways_reach = 0.75f;

float bent(Curve curve, float share) {
    switch (curve) {
    case Curve::square: return square(share);
    case Curve::inverse: return 1 - share;
    case Curve::root: return std::sqrt(share);
    case Curve::constant: return share > 0 ? 1 : 0;
    case Curve::linear: break;
    }
    return share;
}

float clamped(const TestDef& def, float raw) {
    return std::max(std::min(raw, def.clamp_max.value_or(raw)), def.clamp_min.value_or(-infinity));
}

} // namespace

float Test::score(float raw, float low, float high) const {
    if (def->only_prefers) return passes(raw) ? def->weight : 0;
    if (raw == no_value) return 0;
    return def->weight *
           bent(def->curve, high > low ? std::clamp((clamped(*def, raw) - low) / (high - low), 0.0f, 1.0f) : 0);
}

class Run::Evaluation {
public:
    Evaluation(Run& run, const Query& query, const Surroundings& world, int work)
        : run_(run), query_(query), world_(world), left_(work) {}

    void go_on() {
        while (run_.outcome_ == Outcome::running && left_ > 0) {
            switch (run_.stage_) {
            case Stage::generate: generate(); break;
            case Stage::measure: measure_next(); break;
            case Stage::narrow: narrow(); break;
            case Stage::choose: choose(); break;
            }
        }
    }

    /// Whether what was loaded fits the query.
    bool is_sound() const {
        const Plan& plan = query_.plan();
        const bool has_spots = run_.spot_ends_.size() == plan.contexts.size() &&
                               std::ranges::is_sorted(run_.spot_ends_) &&
                               run_.spot_ends_.back() == run_.spots_.size() && run_.spot_ends_.front() > 0;
        if (run_.fingerprint_ != plan.fingerprint || !has_spots || run_.option_ >= plan.options.size() ||
            run_.stage_ > Stage::choose)
            return false;
        const auto is_candidate = [&](std::uint32_t place) { return place < run_.candidates_.size(); };
        return run_.stage_ == Stage::generate ||
               (run_.tests_ == option().tests.size() && run_.raws_.size() == run_.candidates_.size() * run_.tests_ &&
                run_.spans_.size() == 2 * run_.tests_ && std::ranges::all_of(run_.winners_, is_candidate) &&
                (run_.stage_ != Stage::choose || !run_.winners_.empty()));
    }

private:
    const Option& option() const { return query_.plan().options[run_.option_]; }

    void spend(std::size_t work) {
        left_ -= static_cast<int>(work);
        run_.work_ += static_cast<std::uint32_t>(work);
    }

    void generate() {
        run_.candidates_.clear();
        for (const Generator& generator : option().generators) {
            const auto add = [&](Point point) {
                spend(generator.type.projects ? 2 : 1);
                if (run_.candidates_.size() < max_points && is_finite(point.position) &&
                    (!generator.type.projects || project(point.position)))
                    run_.candidates_.push_back({point});
            };
            const std::span<const Spot> others =
                generator.others != no_context ? run_.spots(generator.others) : std::span<const Spot>{};
            if (generator.others != no_context && others.empty()) continue;
            for (const Spot& centre : run_.spots(generator.around))
                generator.type.generate({world_, *generator.def, centre, others, run_.random_, add});
        }
        run_.tests_ = static_cast<std::uint32_t>(option().tests.size());
        run_.raws_.assign(run_.candidates_.size() * run_.tests_, 0);
        run_.spans_.assign(2 * run_.tests_, 0);
        run_.stage_ = Stage::measure;
        run_.cursor_ = 0;
    }

    bool project(Vec3& point) const {
        const std::optional<Location> ground = world_.mesh().locate(point, projection_reach);
        if (!ground || length(flat(world_.mesh().position(*ground) - point)) > sideways_reach) return false;
        point = world_.mesh().position(*ground);
        return true;
    }

    void measure(std::size_t place, std::uint8_t index) {
        const Test& test = option().tests[index];
        Candidate& candidate = run_.candidates_[place];
        const std::span<const Spot> spots = run_.spots(test.to);
        const std::span<const Spot> from = run_.spots(test.from);
        // Each measure has its own stream, so that a result does not depend on which others were needed.
        Random random{Random{run_.random_}.next() + place * max_tests + index};
        random.next();
        std::optional<float> all;
        for (const Spot& spot : from.empty() ? from : spots) {
            float raw = test.type.measure(
                {world_, *test.def, candidate.point, run_.spots_.front(), spot, from.front(), random});
            raw = std::isfinite(raw) ? (test.def->absolute ? std::abs(raw) : raw) : no_value;
            const Combine combine = test.def->combine;
            all = !all                      ? raw
                  : combine == Combine::min ? std::min(*all, raw)
                  : combine == Combine::max ? std::max(*all, raw)
                                            : std::min(*all + raw, no_value);
        }
        if (all && *all < no_value && test.def->combine == Combine::mean) *all /= static_cast<float>(spots.size());
        spend(test.type.cost * std::max<std::size_t>(spots.size(), 1));
        const float raw = run_.raws_[place * run_.tests_ + index] = all.value_or(no_value);
        candidate.measured |= static_cast<std::uint16_t>(1U << index);
        // A group with nobody in it is in nobody's way.
        constexpr std::array<std::string_view, 4> groups{"friends", "enemies", "squad", "claimed"};
        const bool is_vacuous = spots.empty() && std::ranges::count(groups, test.def->to) > 0;
        // With a weight below 0, a point that has no path would otherwise be the best.
        const bool has_no_value = raw == no_value && !spots.empty() && !test.def->only_prefers;
        if (has_no_value || (test.filters() && !test.passes(raw) && !is_vacuous)) candidate.failed = index;
    }

    void measure_next() {
        const std::size_t count = run_.candidates_.size();
        if (run_.cursor_ >= count * option().eager.size()) return add_up();
        const std::size_t place = run_.cursor_ % count;
        if (!run_.candidates_[place].is_dropped()) measure(place, option().eager[run_.cursor_ / count]);
        ++run_.cursor_;
    }

    std::pair<float, float> span_of(std::size_t index) const {
        const Test& test = option().tests[index];
        if (test.type.is_boolean) return {0.0f, 1.0f};
        if (test.def->normalize == Normalize::clamp) return {*test.def->clamp_min, *test.def->clamp_max};
        float low = test.def->normalize == Normalize::zero ? 0 : no_value;
        float high = -no_value;
        for (std::size_t place = 0; place < run_.candidates_.size(); ++place) {
            const Candidate& candidate = run_.candidates_[place];
            if (candidate.is_dropped() || !candidate.has_had(index) || run_.raw(place, index) == no_value) continue;
            low = std::min(low, clamped(*test.def, run_.raw(place, index)));
            high = std::max(high, clamped(*test.def, run_.raw(place, index)));
        }
        return {low, high};
    }

    void add_up() {
        for (std::size_t test = 0; test < run_.tests_; ++test)
            std::tie(run_.spans_[2 * test], run_.spans_[2 * test + 1]) = span_of(test);
        for (std::size_t place = 0; place < run_.candidates_.size(); ++place) {
            for (const std::uint8_t test : option().eager)
                run_.candidates_[place].score += run_.part(query_, place, test);
        }
        run_.stage_ = Stage::narrow;
        run_.cursor_ = 0;
    }

    /// The most that a candidate can still come to.
    float ceiling(const Candidate& candidate) const {
        float score = candidate.score;
        for (const std::uint8_t test : option().lazy)
            score += candidate.has_had(test) ? 0 : std::max(option().tests[test].def->weight, 0.0f);
        return score;
    }

    /// False if it has had them all, or is dropped.
    bool make_next_test(std::size_t place) {
        Candidate& candidate = run_.candidates_[place];
        const auto next =
            std::ranges::find_if_not(option().lazy, [&](std::uint8_t test) { return candidate.has_had(test); });
        if (candidate.is_dropped() || next == option().lazy.end()) return false;
        measure(place, *next);
        candidate.score += run_.part(query_, place, *next);
        return true;
    }

    void narrow() {
        const std::span<const Candidate> all = run_.candidates_;
        if ((run_.is_thorough_ || query_.def().pick == Pick::all) && run_.cursor_ < all.size()) {
            if (!make_next_test(run_.cursor_)) ++run_.cursor_;
            return;
        }
        std::optional<std::uint32_t> best;
        for (std::uint32_t place = 0; place < all.size(); ++place) {
            if (!all[place].is_dropped() && (!best || ceiling(all[place]) > ceiling(all[*best]))) best = place;
        }
        spend(1 + all.size() / 32);
        if (!best) return fall_back();
        if (make_next_test(*best)) return;
        run_.winners_.assign(1, *best);
        run_.stage_ = Stage::choose;
        run_.cursor_ = 0;
    }

    void fall_back() {
        if (run_.option_ + 1 == query_.plan().options.size()) {
            run_.outcome_ = Outcome::none;
        } else {
            ++run_.option_;
            run_.stage_ = Stage::generate;
        }
    }

    /// A random order of the candidates that does not depend on their tests.
    std::uint64_t lot_of(std::uint32_t place) const { return Random{~Random{run_.random_}.next() + place}.next(); }

    void choose() {
        const std::span<const Candidate> all = run_.candidates_;
        const Pick pick = query_.def().pick;
        if (pick == Pick::all) {
            run_.winners_.clear();
            for (std::uint32_t place = 0; place < all.size(); ++place) {
                if (!all[place].is_dropped()) run_.winners_.push_back(place);
            }
            std::ranges::sort(run_.winners_, {},
                              [&](std::uint32_t place) { return std::pair{-all[place].score, place}; });
        } else if (pick != Pick::best) {
            const float best = all[run_.winners_.front()].score;
            const float enough = best - std::abs(best) * (pick == Pick::best_5 ? 0.05f : 0.25f);
            std::uint32_t first = run_.winners_.front();
            for (std::uint32_t place = 0; place < all.size(); ++place) {
                if (!all[place].is_dropped() && ceiling(all[place]) >= enough && lot_of(place) < lot_of(first))
                    first = place;
            }
            spend(1 + all.size() / 32);
            if (make_next_test(first)) return;
            run_.winners_.front() = first;
        }
        run_.outcome_ = Outcome::found;
    }

    Run& run_;
    const Query& query_;
    const Surroundings& world_;
    int left_;
};

Run::Run(std::pmr::memory_resource* memory)
    : spots_(memory), spot_ends_(memory), candidates_(memory), raws_(memory), spans_(memory), winners_(memory) {}

void Run::begin(const Query& query, const Surroundings& world, std::uint64_t seed, bool is_thorough) {
    fingerprint_ = query.fingerprint();
    outcome_ = Outcome::running;
    option_ = cursor_ = tests_ = work_ = 0;
    stage_ = Stage::generate;
    is_thorough_ = is_thorough;
    random_ = Random{seed};
    const auto empty = [](auto&... lists) { (lists.clear(), ...); };
    empty(spots_, spot_ends_, candidates_, raws_, spans_, winners_);
    for (const std::string& context : query.contexts()) {
        const auto first = static_cast<std::ptrdiff_t>(spots_.size());
        Spot* furthest = nullptr;
        world.resolve(context, [&](const Spot& spot) {
            if (spots_.size() - first < max_spots) return spots_.push_back(spot);
            // Of too many, it keeps the nearest.
            const auto away = [&](const Spot& one) { return length_squared(one.position - spots_.front().position); };
            if (furthest == nullptr)
                furthest = &*std::ranges::max_element(spots_.begin() + first, spots_.end(), {}, away);
            if (away(spot) < away(*furthest)) *std::exchange(furthest, nullptr) = spot;
        });
        spot_ends_.push_back(static_cast<std::uint32_t>(spots_.size()));
    }
}

Outcome Run::advance(const Query& query, const Surroundings& world, int work) {
    Evaluation evaluation{*this, query, world, work};
    if (outcome_ == Outcome::running && !evaluation.is_sound()) outcome_ = Outcome::none;
    evaluation.go_on();
    return outcome_;
}

float Run::part(const Query& query, std::size_t candidate, std::size_t test) const {
    if (!candidates_[candidate].has_had(test) || candidates_[candidate].is_dropped()) return 0;
    return query.plan().options[option_].tests[test].score(raw(candidate, test), spans_[2 * test],
                                                           spans_[2 * test + 1]);
}

std::span<const Spot> Run::spots(std::size_t context) const {
    const std::size_t first = context == 0 ? 0 : spot_ends_[context - 1];
    return std::span{spots_}.subspan(first, spot_ends_[context] - first);
}

} // namespace troupe::query
