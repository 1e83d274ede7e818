#include "plan.h"

#include <troupe/core/archive.h>
#include <troupe/core/text.h>
#include <troupe/core/validate.h>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::query {

using namespace detail;

namespace {

class Compiler {
public:
    Compiler(Plan& plan, const Toolbox& toolbox) : plan_(plan), toolbox_(toolbox) {}

    Option compile(const OptionDef& def) {
        Option option;
        if (def.generate.empty()) error(plan_.def.line, "an option needs something to generate");
        if (def.generate.size() > 1 && std::ranges::count(def.generate, "path_grid", &GeneratorDef::type) > 0)
            error(def.generate[1].line, "a path_grid must be the only generator of its option");
        for (const GeneratorDef& generator : def.generate) option.generators.push_back(compile(generator));
        if (def.tests.size() > max_tests) {
            error(def.tests[max_tests].line, fmt::format("an option can have at most {} tests", max_tests));
            return option;
        }
        for (const TestDef& test : def.tests) {
            const Test& made = option.tests.emplace_back(compile(test));
            (made.type.cost >= costly && made.scores_alone() ? option.lazy : option.eager)
                .push_back(static_cast<std::uint8_t>(option.tests.size() - 1));
        }
        const auto urgency = [&](std::uint8_t test) {
            return std::tuple{!option.tests[test].filters(), option.tests[test].type.cost, test};
        };
        std::ranges::sort(option.eager, {}, urgency);
        std::ranges::sort(option.lazy, {}, urgency);
        return option;
    }

    void error(int line, const std::string& cause) {
        report.error(plan_.def.file, line, fmt::format("in the query '{}': {}", plan_.def.name, cause));
    }

    Report report;

private:
    template <class Types>
    typename Types::mapped_type find(const Types& types, std::string_view kind, const std::string& name, int line) {
        if (const auto found = types.find(name); found != types.end()) return found->second;
        std::vector<std::string_view> known;
        known.reserve(types.size());
        for (const auto& entry : types) known.emplace_back(entry.first);
        error(line, fmt::format("there is no {} '{}'{}", kind, name, did_you_mean(name, known)));
        return {};
    }

    std::size_t context(const std::string& name, int line) {
        constexpr std::array<std::string_view, 8> plain{"self",  "target",  "friends", "enemies",
                                                        "squad", "claimed", "leader",  "player"};
        const auto names_one = [&](std::string_view kind) {
            return name.starts_with(kind) && name.size() > kind.size();
        };
        if (std::ranges::count(plain, name) == 0 && !names_one("key:") && !names_one("marker:") &&
            !names_one("agent:")) {
            const std::string hint = did_you_mean(name, plain);
            error(line,
                  fmt::format("there is no context '{}'{}", name,
                              hint.empty()
                                  ? "; write self, target, friends, enemies, squad, claimed, leader, player, key:NAME, "
                                    "marker:NAME or agent:NAME"
                                  : hint));
        }
        if (std::ranges::count(plan_.contexts, name) == 0) plan_.contexts.push_back(name);
        return std::ranges::find(plan_.contexts, name) - plan_.contexts.begin();
    }

    Generator compile(const GeneratorDef& def) {
        const std::string& others = def.towards.empty() ? def.of : def.towards;
        if (def.type == "agents" && def.of.empty()) error(def.line, "'agents' needs a context in 'of'");
        if (def.type == "objects" && def.tag.empty()) error(def.line, "'objects' needs a tag");
        if (def.inner > def.radius) error(def.line, "'inner' is more than 'radius'");
        if (def.type.ends_with("grid") && square(2 * std::floor(def.radius / def.spacing + 1e-3f) + 1) > max_points)
            error(def.line, fmt::format("this grid has more than {} points; raise its spacing", max_points));
        return {&def, find(toolbox_.generators, "generator", def.type, def.line), context(def.around, def.line),
                others.empty() ? no_context : context(others, def.line)};
    }

    Test compile(const TestDef& def) {
        const Test test{&def, find(toolbox_.tests, "test", def.type, def.line), context(def.to, def.line),
                        def.from.empty() ? 0 : context(def.from, def.line)};
        if (!test.has_limits() && def.weight == 0)
            error(def.line, fmt::format("the test '{}' does nothing; give it min, max, is or weight", def.type));
        if (def.is && test.type.measure && !test.type.is_boolean)
            error(def.line,
                  fmt::format("the test '{}' gives a number, so it takes min or max, and not 'is'", def.type));
        if (def.min && def.max && *def.min > *def.max) error(def.line, "'min' is more than 'max'");
        const bool has_clamps = def.clamp_min && def.clamp_max;
        if (has_clamps ? *def.clamp_min >= *def.clamp_max : def.normalize == Normalize::clamp)
            error(def.line, "this test needs a clamp_min that is less than its clamp_max");
        if (def.type == "tag" && def.tag.empty()) error(def.line, "the test 'tag' needs a tag");
        return test;
    }

    Plan& plan_;
    const Toolbox& toolbox_;
};

/// A grid by path distance is a grid, and a limit on the path from its middle.
void spell_out(OptionDef& option) {
    for (const GeneratorDef& generator : option.generate) {
        if (generator.type == "path_grid")
            option.tests.push_back(
                {.type = "path_length", .to = generator.around, .max = generator.radius, .line = generator.line});
    }
}

} // namespace

Toolbox::Toolbox() {
    add_generators(*this);
    add_tests(*this);
}

Result<Query> Query::compile(QueryDef def, const Toolbox& toolbox) {
    if (const auto valid = validate(def); !valid) return valid.error().at(def.file, def.line);
    const auto plan = std::make_shared<Plan>(Plan{.def = std::move(def)});
    std::ranges::for_each(plan->def.options, spell_out);
    plan->fingerprint = hash_fields(plan->def) | 1U;
    Compiler compiler{*plan, toolbox};
    if (plan->def.options.empty()) compiler.error(plan->def.line, "it needs something to generate");
    for (const OptionDef& option : plan->def.options) plan->options.push_back(compiler.compile(option));
    if (const auto sound = compiler.report.finish(); !sound) return sound.error();
    Query query;
    query.plan_ = plan;
    return query;
}

const QueryDef& Query::def() const { return plan_->def; }
std::span<const std::string> Query::contexts() const { return plan_->contexts; }
std::uint64_t Query::fingerprint() const { return plan_->fingerprint; }

} // namespace troupe::query
