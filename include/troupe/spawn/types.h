// A table of types, each with the least and the most of some values. docs/spawning.md describes its file.
#pragma once

#include <troupe/core/bytes.h>
#include <troupe/core/fields.h>
#include <troupe/core/result.h>

namespace troupe::spawn {

struct Span {
    float min = 0;
    float max = min;

    bool operator==(const Span&) const = default;
    void fields(auto& f) {
        f("min", min);
        f("max", max);
    }
};

struct TypeDef {
    std::string name{};
    std::vector<Span> stats{}; ///< In the order of the generator's.
    float weight = 1;

    bool operator==(const TypeDef&) const = default;
    void fields(auto& f) {
        f("name", name);
        f("stats", stats);
        f("weight", weight, Range{0.0f, 1e6f}, Help{"How often it comes, beside the others"});
    }
};

/// From the bytes of a CSV file that has the columns of these stats. `file` is only for messages.
Result<std::vector<TypeDef>> read_types(ByteView bytes, std::span<const std::string> stats, std::string_view file = {});

} // namespace troupe::spawn
