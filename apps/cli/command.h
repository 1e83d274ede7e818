// The kinds of option that commands have. Only arguments.cpp includes this, for CLI11 is slow to compile.
#pragma once

#include "marks.h"
#include "options.h"

#include <troupe/core/files.h>
#include <troupe/core/text.h>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <games/games.h>

#include <charconv>

namespace troupe::cli {

inline constexpr int max_threads = 256;
inline constexpr double max_seconds = 1e9;

[[noreturn]] inline void refuse(std::string_view option, std::string_view wanted, std::string_view text) {
    throw CLI::ValidationError{fmt::format("{} must be {}, not '{}'", option, wanted, text)};
}

/// Adds options to one command. Values are read by Troupe's own parsers, so they mean the same as in files.
class Command {
public:
    Command(CLI::App& program, const std::string& name, const std::string& summary, const std::string& examples)
        : app_(program.add_subcommand(name, summary)) {
        app_->footer("Examples:\n" + examples);
    }

    CLI::App* operator->() const { return app_; }

    CLI::Option* value(const std::string& name, const std::string& kind, const std::string& help,
                       const auto& take) const {
        CLI::callback_t read = [take](const CLI::results_t& given) {
            take(given.back());
            return true;
        };
        return app_->add_option(name, std::move(read), help)->type_name(kind);
    }

    CLI::Option* text(const std::string& name, const std::string& kind, std::string& into,
                      const std::string& help) const {
        return value(name, kind, help, [&into, name](const std::string& text) {
            if (text.empty()) throw CLI::ValidationError{name + " must not be empty"};
            into = text;
        });
    }

    CLI::Option* point(const std::string& name, auto& into, const std::string& help) const {
        return value(name, "X,Y,Z", help, [&into, name](const std::string& text) {
            const auto point = parse_point(text);
            if (!point) refuse(name, "a point such as 4,0,-2.5", text);
            into = *point;
        });
    }

    void picture(std::string& into, const std::string& help) const {
        value("--picture", "FILE", help + ", as .png or .svg", [&into](const std::string& path) {
            if (extension_of(path) != ".png" && extension_of(path) != ".svg")
                refuse("--picture", "a .png or .svg file", path);
            into = path;
        });
    }

    void overrides(std::vector<std::string>& into,
                   const std::string& help = "Override a value of the scenario by its dotted key") const {
        const auto has_equals = [](const std::string& text) {
            return text.find('=') == std::string::npos ? fmt::format("'{}' is not KEY=VALUE", text) : std::string{};
        };
        app_->add_option("--set", into, help)
            ->type_name("KEY=VALUE")
            ->allow_extra_args(false)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
            ->check(has_equals);
    }

    template <class T>
    CLI::Option* whole(const std::string& name, T& into, Range<T> range, const std::string& help) const {
        return value(name, "N", help, [&into, name, range](const std::string& text) {
            const double count = parse_number(text).value_or(-1);
            if (count < range.min || count > range.max || count != std::floor(count))
                refuse(name, fmt::format("a whole number from {} to {}", range.min, range.max), text);
            into = static_cast<T>(count);
        });
    }

    void recorded(RecordedOptions& into) const {
        CLI::Option* record =
            text("--record", "FILE", into.record, "Write a recording, for troupe view and troupe check");
        whole("--minds", into.detail, {0, 1'000'000}, "Agents whose minds the recording keeps [128]")->needs(record);
    }

    void serving(ServingOptions& into) const {
        whole("--port", into.port, {0, 65535}, "The port on 127.0.0.1 [any that is free]");
        app_->add_flag("--no-open", into.no_open, "Only print the page's address");
    }

    void match(MatchOptions& into, bool needs_scenario = true) const {
        text("SCENARIO", "", into.scenario,
             fmt::format("A scenario file, a folder with a scenario.toml, or a game: {}",
                         fmt::join(games::names(), ", ")))
            ->required(needs_scenario);
        value("--seed", "N", "Seed of all randomness [the scenario's]", [&into](const std::string& text) {
            const char* end = std::to_address(text.end());
            const auto [stop, failure] = std::from_chars(text.data(), end, into.seed.emplace());
            if (stop != end || failure != std::errc{}) refuse("--seed", "a whole number from 0", text);
        });
        overrides(into.overrides);
        text("--load", "FILE", into.load, "Go on from a saved state");
    }

    void seconds(double& into, const std::string& help) const {
        value("--seconds", "N", help, [&into](const std::string& text) {
            into = parse_number(text).value_or(-1);
            if (into < 0 || into > max_seconds) refuse("--seconds", "a number from 0 to 1e9", text);
        });
    }

    void common(CommonOptions& into) const {
        whole("--threads", into.threads, {0, max_threads}, "Threads to use [one for each core]");
        app_->add_flag("--json", into.json, "Print only JSON");
    }

    void flight(FlightOptions& into) const {
        app_->add_flag("--flight", into.wanted, "Bake the air for a flying ball of --radius; --cell is then the radius")
            ->group("Flight");
        const float usual = bake::FlightDef{}.ceiling;
        add_field("--ceiling", into.ceiling, fmt::format("Metres of air above the level's highest point [{}]", usual))
            ->group("Flight");
    }

    template <NamedEnum T>
    void choice(const std::string& name, T& into, const std::string& help) const {
        add_field(name, into, help);
    }

    /// As the visitor of a field list, adds an option for each field.
    template <class T>
    void operator()(FieldName field, T& into, const auto&... notes) const {
        std::string name{field.text};
        std::ranges::replace(name, '_', '-');
        if (name == "crouch-height") name += ",--crouch";
        std::string help;
        (take_help(help, notes), ...);
        add_field("--" + name, into, help)->group("Baking");
    }

private:
    static void take_help(std::string& help, const Help& note) { help = note.text; }
    static void take_help(std::string& /*help*/, const auto& /*note*/) {}

    CLI::Option* add_field(const std::string& name, bool& into, const std::string& help) const {
        if (!into) return app_->add_flag(name, into, help);
        return value(name, "yes|no", help + " [yes]", [&into, name](const std::string& text) {
            into = text == "yes" || text == "true";
            if (!into && text != "no" && text != "false") refuse(name, "yes or no", text);
        });
    }

    /// `take` returns whether it understood the value.
    CLI::Option* add_repeated(const std::string& name, const std::string& kind, const std::string& help,
                              const std::function<bool(std::string_view)>& take) const {
        const auto read = [name, kind, take](const std::string& text) {
            if (!take(text)) refuse(name, kind, text);
        };
        return value(name, kind, help + "; can be repeated", read)->trigger_on_parse()->group("Baking");
    }

    /// An option that can be repeated, and adds an item each time.
    template <class T>
    CLI::Option* add_list(const std::string& name, const std::string& kind, std::vector<T>& into,
                          const std::string& help, std::optional<T> (*parse)(std::string_view)) const {
        return add_repeated(name, kind, help, [&into, parse](std::string_view text) {
            auto item = parse(text);
            if (item) into.push_back(std::move(*item));
            return item.has_value();
        });
    }

    static std::string singular(const std::string& name) { return name.substr(0, name.size() - 1); }

    CLI::Option* add_field(const std::string& name, std::vector<Volume>& into, const std::string& help) const {
        return add_list(name, "X,Y,Z:X,Y,Z", into, help, parse_volume);
    }

    CLI::Option* add_field(const std::string& name, std::vector<bake::SeedPoint>& into, const std::string& help) const {
        return add_list(singular(name), "X,Y,Z|MARKER", into, help, parse_seed_point);
    }

    CLI::Option* add_field(const std::string& name, std::vector<ProfileDef>& into, const std::string& help) const {
        return add_list(singular(name), "NAME:AREA=COST|closed,radius=N,height=N,...", into, help, parse_profile);
    }

    CLI::Option* add_field(const std::string& name, std::vector<LinkDef>& into, const std::string& help) const {
        return add_list(singular(name), "[NAME=]X,Y,Z:X,Y,Z[:one-way][:closed][:area=NAME][:length=N]", into, help,
                        parse_link);
    }

    CLI::Option* add_field(const std::string& /*name*/, std::vector<bake::AreaMarking>& into,
                           const std::string& /*help*/) const {
        add_repeated("--area", "NAME=COST|closed", "A kind of ground or link, and what a metre of it counts as",
                     [&into](std::string_view text) { return set_area_cost(text, into); });
        add_repeated("--area-volume", "NAME=X,Y,Z:X,Y,Z", "The ground inside a volume belongs to an area",
                     [&into](std::string_view text) { return add_area_volume(text, into); });
        return add_repeated("--area-material", "NAME=MATERIAL", "So does ground with a material; * stands for any text",
                            [&into](std::string_view text) { return add_area_material(text, into); });
    }

    template <NamedEnum T>
    CLI::Option* add_field(const std::string& name, T& into, const std::string& help) const {
        std::string choices;
        for (const std::string_view choice : enum_names(into))
            choices.append(choices.empty() ? "" : "|").append(choice);
        return value(name, choices, fmt::format("{} [{}]", help, name_of(into)),
                     [&into, name, choices](const std::string& text) {
                         const auto names = enum_names(into);
                         const auto found = std::ranges::find(names, std::string_view{to_lower(text)});
                         if (found == names.end()) refuse(name, choices, text);
                         into = static_cast<T>(found - names.begin());
                     });
    }

    template <class T>
    CLI::Option* add_field(const std::string& name, T& into, const std::string& help) const {
        std::string usual;
        if constexpr (std::floating_point<T>) usual = fmt::format(" [{}]", into);
        return value(name, "N", help + usual, [&into, name](const std::string& text) {
            const auto number = parse_number(text);
            if (!number || std::abs(*number) > std::numeric_limits<float>::max())
                refuse(name.substr(0, name.find(',')), "a number", text);
            into = static_cast<std::conditional_t<std::same_as<T, double>, double, float>>(*number);
        });
    }

    CLI::App* app_;
};

} // namespace troupe::cli
