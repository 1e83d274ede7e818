#include "tactical_points.h"

#include "bindings.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

namespace troupe::script {
namespace {

using query::TestDef;
using Words = std::span<const std::string>;

constexpr float far = 50; // Metres: as a weight, this distance counts as 1.

/// A word of the language, and the test that it stands for.
struct Term {
    std::string_view word;
    std::string_view test;
    float low = 0;
    float high = 0; ///< The values that weigh 0 and 1. They are equal for a yes or no.
    std::string_view tag{};
    std::string_view object{}; ///< If it takes none.
};

constexpr auto terms = std::to_array<Term>({
    {"distance", "distance", 0, far},
    {"changeInDistance", "change_in_distance", -far, far},
    {"distanceInDirection", "distance_ahead", -far, far},
    {"distanceLeft", "distance_left", -far, far},
    {"directness", "directness", -1, 1},
    {"dot", "dot", -1, 1},
    {"objectsDot", "dot", -1, 1},
    {"heightRelative", "height", -far, far},
    {"hostilesDistance", "distance", 0, far, {}, "enemies"},
    {"friendlyDistance", "distance", 0, far, {}, "friends"},
    {"random", "random", 0, 1, {}, "self"},
    {"coverRadius", "cover_height", 0, 5, {}, "self"},
    {"coverDensity", "cover_density", 0, 1, {}, "self"},
    {"visible", "sight"},
    {"hasShootingPosture", "sight"},
    {"towards", "towards"},
    {"canReachBefore", "reached_before"},
    {"crossesLineOfFire", "crosses_line_of_fire", 0, 0, {}, "friends"},
    {"reachable", "path_exists", 0, 0, {}, "self"},
    {"isInNavigationMesh", "path_exists", 0, 0, {}, "self"},
    {"coverSuperior", "tag", 0, 0, "high_cover", "self"},
    {"coverInferior", "tag", 0, 0, "low_cover", "self"},
    {"coverSoft", "tag", 0, 0, "cover_soft", "self"},
    {"currentlyUsedObject", "overlap", 0, 0, {}, "key:Cover"},
});

constexpr auto objects =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"puppet", "self"},
                                                                  {"entity", "self"},
                                                                  {"attentionTarget", "target"},
                                                                  {"attTarget", "target"},
                                                                  {"realTarget", "target"},
                                                                  {"target", "target"},
                                                                  {"referencePoint", "key:RefPoint"},
                                                                  {"lastOp", "key:RefPoint"},
                                                                  {"player", "player"},
                                                                  {"leader", "leader"},
                                                                  {"currentFormationRef", "leader"}});

/// Without the words that only glue others together.
std::vector<std::string> words_of(std::string_view phrase) {
    std::vector<std::string> words;
    while (!phrase.empty()) {
        const std::string word{phrase.substr(0, phrase.find('_'))};
        phrase.remove_prefix(std::min(word.size() + 1, phrase.size()));
        if (std::ranges::count(std::array<std::string_view, 5>{"from", "to", "at", "the", "around"}, to_lower(word)) ==
            0)
            words.push_back(word);
    }
    return words;
}

class TacticalReader {
public:
    TacticalReader(lua_State* state, const Source& place, Report& report)
        : state_(state), report_(report), def_{.file = place.file, .line = place.line} {}

    query::QueryDef read() {
        if (lua_getfield(state_, -1, "Name") == LUA_TSTRING) def_.name = lua_tostring(state_, -1);
        lua_pop(state_, 1);
        if (def_.name.empty()) {
            def_.name = fmt::format("{}:{}", std::filesystem::path{def_.file}.stem().string(), def_.line);
            report_.warning(def_.file, def_.line,
                            fmt::format("this query has no Name, so it is called '{}'", def_.name));
        }
        for (int option = 1; lua_rawgeti(state_, -1, option) == LUA_TTABLE; ++option) {
            def_.options.push_back(read_option());
            lua_pop(state_, 1);
        }
        lua_pop(state_, 1);
        return std::move(def_);
    }

private:
    void error(const std::string& cause) {
        report_.error(def_.file, def_.line, fmt::format("in the query '{}': {}", def_.name, cause));
    }

    /// Of a part of the option on top, with a boolean as 0 or 1.
    std::map<std::string, float> entries(const char* part) {
        std::map<std::string, float> found;
        if (lua_getfield(state_, -1, part) == LUA_TTABLE) {
            for (lua_pushnil(state_); lua_next(state_, -2) != 0; lua_pop(state_, 1)) {
                if (lua_type(state_, -2) != LUA_TSTRING || lua_type(state_, -1) == LUA_TSTRING) continue;
                const double value = lua_isboolean(state_, -1) ? lua_toboolean(state_, -1) : lua_tonumber(state_, -1);
                found.emplace(lua_tostring(state_, -2), static_cast<float>(std::clamp(value, -1e9, 1e9)));
            }
        }
        lua_pop(state_, 1);
        return found;
    }

    template <class Table, class Word>
    const typename Table::value_type* look_up(const Table& table, Word word_of, std::string_view word,
                                              std::string_view phrase) {
        std::vector<std::string_view> known(table.size());
        std::ranges::transform(table, known.begin(), word_of);
        const auto place = static_cast<std::size_t>(std::ranges::find(known, to_lower(word), to_lower) - known.begin());
        if (place < table.size()) return &table[place];
        error(fmt::format("Troupe does not know the '{}' of '{}'{}", word, phrase, did_you_mean(word, known)));
        return nullptr;
    }

    std::string context(Words words, std::size_t place, std::string_view phrase) {
        if (place >= words.size())
            error(fmt::format("'{}' needs an object, such as puppet or attentionTarget", phrase));
        const auto* const object = place < words.size()
                                       ? look_up(objects, &decltype(objects)::value_type::first, words[place], phrase)
                                       : nullptr;
        return std::string{object != nullptr ? object->second : "self"};
    }

    query::OptionDef read_option() {
        query::OptionDef option;
        for (lua_pushnil(state_); lua_next(state_, -2) != 0; lua_pop(state_, 1)) {
            constexpr std::array<std::string_view, 4> parts{"Generation", "Conditions", "Weights", "Parameters"};
            const std::string_view name = lua_type(state_, -2) == LUA_TSTRING ? lua_tostring(state_, -2) : "";
            if (std::ranges::count(parts, name) == 0)
                error(fmt::format("an option has no part '{}'{}", name, did_you_mean(name, parts)));
        }
        const std::map<std::string, float> parameters = entries("Parameters");
        for (const auto& [name, value] : parameters) {
            if (name != "density")
                report_.warning(def_.file, def_.line,
                                fmt::format("in the query '{}': the parameter '{}' has no effect; only 'density' has",
                                            def_.name, name));
        }
        const float spacing = parameters.contains("density") ? parameters.at("density") : 2;
        for (const auto& [phrase, radius] : entries("Generation"))
            option.generate.push_back(generator(phrase, radius, spacing));
        for (const bool is_weight : {false, true}) {
            for (const auto& [phrase, value] : entries(is_weight ? "Weights" : "Conditions")) {
                if (std::optional<TestDef> made = test(phrase, value, is_weight))
                    option.tests.push_back(std::move(*made));
            }
        }
        return option;
    }

    query::GeneratorDef generator(const std::string& phrase, float radius, float spacing) {
        constexpr auto kinds =
            std::to_array<std::pair<std::string_view, std::string_view>>({{"grid", "grid"},
                                                                          {"pointsInNavigationMesh", "grid"},
                                                                          {"hidespots", "cover"},
                                                                          {"cover", "cover"},
                                                                          {"currentPos", "point"}});
        const std::vector<std::string> words = words_of(phrase);
        const auto* const kind =
            look_up(kinds, &decltype(kinds)::value_type::first, words.empty() ? "" : words.front(), phrase);
        query::GeneratorDef def{.type = std::string{kind != nullptr ? kind->second : "point"},
                                .radius = radius,
                                .spacing = spacing,
                                .line = def_.line};
        if (kind == nullptr) return def;
        if (def.type == "cover" && words.size() < 3) {
            error(fmt::format("'{}' needs two objects, as in {}_from_attentionTarget_around_puppet", phrase,
                              words.front()));
            return def;
        }
        if (def.type == "cover") def.towards = context(words, 1, phrase);
        def.around = context(words, def.type == "cover" ? 2 : 1, phrase);
        return def;
    }

    std::optional<TestDef> test(const std::string& phrase, float value, bool is_weight) {
        const std::vector<std::string> all = words_of(phrase);
        const std::string limit =
            !all.empty() && (to_lower(all[0]) == "min" || to_lower(all[0]) == "max") ? to_lower(all[0]) : "";
        const Words words = std::span{all}.subspan(limit.empty() ? 0 : 1);
        const Term* const term = look_up(terms, &Term::word, words.empty() ? "" : words.front(), phrase);
        if (term == nullptr || (is_weight && limit.empty() && value == 0)) return std::nullopt;
        TestDef def{.type = std::string{term->test}, .tag = std::string{term->tag}, .line = def_.line};
        const bool has_own_object =
            !term->object.empty() && (words.size() == 1 || term->test == "distance" || term->test == "path_exists");
        def.to = has_own_object ? std::string{term->object} : context(words, 1, phrase);
        if (term->word == "objectsDot") def.from = def.to;
        if (term->word == "crossesLineOfFire") def.combine = query::Combine::max;
        const bool is_boolean = term->low == term->high;
        if (is_boolean ? !limit.empty() : limit.empty() && !is_weight)
            error(
                fmt::format("'{}' {}", phrase,
                            is_boolean ? "is true or false, and takes no min or max" : "needs min_ or max_ before it"));
        if (!limit.empty()) {
            (limit == "min" ? def.min : def.max) = value;
            def.only_prefers = is_weight;
            def.weight = is_weight ? 1 : 0;
        } else if (is_weight) {
            def.weight = value;
        } else {
            def.is = value != 0;
        }
        if (is_boolean) return def;
        def.normalize = query::Normalize::clamp;
        def.clamp_min = term->low;
        def.clamp_max = term->high;
        // A range from -1 to 1 is twice as wide as the weight's.
        if (term->low < 0 && !def.only_prefers) def.weight *= 2;
        return def;
    }

    lua_State* state_;
    Report& report_;
    query::QueryDef def_;
};

} // namespace

query::QueryDef read_tactical_query(lua_State* state, const Source& place, Report& report) {
    return TacticalReader{state, place, report}.read();
}

} // namespace troupe::script
