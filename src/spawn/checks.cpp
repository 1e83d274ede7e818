#include "checks.h"

#include <troupe/core/text.h>
#include <troupe/core/validate.h>

#include <fmt/core.h>

namespace troupe::spawn {
namespace {

template <class Def>
std::vector<std::string_view> names_of(const std::vector<Def>& list) {
    std::vector<std::string_view> names(list.size());
    std::ranges::transform(list, names.begin(), &Def::name);
    return names;
}

class Checker {
public:
    Result<void> check(const GeneratorDef& def) {
        check_names("stat", names_of(def.stats));
        check_names("trait", names_of(def.traits));
        check_choice("type", def.types);
        for (const TypeDef& type : def.types) {
            if (type.stats.size() != def.stats.size())
                fail(fmt::format("the type '{}' has {} stats, and not {}", type.name, type.stats.size(),
                                 def.stats.size()));
            for (const Span span : type.stats) check_span("type", type.name, span);
        }
        if (!def.archetypes.empty()) check_choice("archetype", def.archetypes);
        for (const ArchetypeDef& archetype : def.archetypes) check_known("stat", archetype.stat, names_of(def.stats));
        for (const TraitDef& trait : def.traits) check_choice(fmt::format("option of '{}'", trait.name), trait.options);
        if (!def.targets.empty()) check_skills(def);
        return report_.finish();
    }

private:
    void fail(std::string cause) { report_.error({}, 0, std::move(cause)); }

    void check_names(std::string_view kind, std::span<const std::string_view> names) {
        for (const std::string_view name : names) {
            if (name.empty()) fail(fmt::format("every {} needs a name", kind));
            if (std::ranges::count(names, name) > 1) fail(fmt::format("more than one {} is named '{}'", kind, name));
        }
    }
    void check_choice(std::string_view kind, const auto& list) {
        check_names(kind, names_of(list));
        if (std::ranges::none_of(list, [](const auto& one) { return one.weight > 0; }))
            fail(fmt::format("some {} must have a weight above 0", kind));
    }
    void check_known(std::string_view kind, std::string_view name, std::span<const std::string_view> known) {
        if (std::ranges::count(known, name) == 0)
            fail(fmt::format("there is no {} '{}'{}", kind, name, did_you_mean(name, known)));
    }
    void check_span(std::string_view kind, std::string_view name, Span span) {
        if (span.min > span.max)
            fail(fmt::format("the {} '{}' has a least of {}, above its most of {}", kind, name, span.min, span.max));
    }

    void check_skills(const GeneratorDef& def) {
        check_choice("target", def.targets);
        check_names("carrier", names_of(def.carriers));
        check_names("effect", names_of(def.effects));
        for (const CarrierDef& carrier : def.carriers) {
            for (const std::string& target : carrier.targets) check_known("target", target, names_of(def.targets));
        }
        for (const EffectDef& effect : def.effects) {
            for (const Span span : {effect.size, effect.seconds}) check_span("effect", effect.name, span);
        }
        for (const TargetDef& target : def.targets) {
            const auto serves = [&](const auto& one) { return one.weight > 0 && suits(one, target); };
            if (target.weight > 0 && std::ranges::none_of(def.carriers, serves))
                fail(fmt::format("no carrier reaches the target '{}'", target.name));
            if (target.weight > 0 && std::ranges::none_of(def.effects, serves))
                fail(fmt::format("the target '{}' needs an effect that {}", target.name,
                                 target.is_friend ? "helps" : "harms"));
        }
    }

    Report report_;
};

} // namespace

Result<void> check(const GeneratorDef& def) {
    if (auto valid = validate(def); !valid) return valid;
    return Checker{}.check(def);
}

} // namespace troupe::spawn
