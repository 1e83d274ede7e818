// A query with its names resolved, and its tests in the order in which they are made.
#pragma once

#include <troupe/query/query.h>

namespace troupe::query::detail {

inline constexpr std::size_t no_context = ~std::size_t{0};
inline constexpr int costly = 8;

struct Generator {
    const GeneratorDef* def = nullptr;
    GeneratorType type{};
    std::size_t around = 0;
    std::size_t others = no_context;
};

struct Test {
    const TestDef* def = nullptr;
    TestType type{};
    std::size_t to = 0;
    std::size_t from = 0;

    bool has_limits() const { return def->min || def->max || def->is; }
    bool filters() const { return has_limits() && !def->only_prefers; }
    bool passes(float raw) const {
        if (raw == no_value || (def->is && *def->is != (raw != 0))) return false;
        return raw >= def->min.value_or(raw) && raw <= def->max.value_or(raw);
    }
    /// Whether a point's score does not depend on the values of the others.
    bool scores_alone() const {
        return def->weight == 0 || type.is_boolean || def->only_prefers || def->normalize == Normalize::clamp;
    }
    /// What a value adds to a score, if `low` scores 0 and `high` 1.
    float score(float raw, float low, float high) const;
};

struct Option {
    std::vector<Generator> generators{};
    std::vector<Test> tests{};
    std::vector<std::uint8_t> eager{}; ///< Made on every point that is left, the cheap filters first.
    std::vector<std::uint8_t> lazy{};  ///< Made only on points that could win.
};

struct Plan {
    QueryDef def{};
    std::vector<std::string> contexts{"self"};
    std::vector<Option> options{};
    std::uint64_t fingerprint = 0;
};

void add_generators(Toolbox& toolbox);
void add_tests(Toolbox& toolbox);

} // namespace troupe::query::detail
