// What the rules that translate CryEngine's nodes work with.
#pragma once

#include "../compile/library.h"

#include <troupe/brain/detail/untidy.h>

#include <map>
#include <set>

namespace troupe::brain::detail {

class Translator;

/// One element that is being translated. What it makes has that element's line.
class Cry : public Untidy {
public:
    using Ports = std::initializer_list<std::pair<std::string_view, std::string>>;

    Cry(Translator& owner, const Element& element, std::string_view known);

    /// A native element. Ports with no value are left out.
    template <class... Children>
    Element make(std::string tag, Ports ports = {}, Children... below) const {
        Element made{.tag = std::move(tag), .line = element().line};
        for (const auto& [name, value] : ports) {
            if (!value.empty()) made.set(name, value, find(name) != nullptr ? find(name)->line : 0);
        }
        (made.children.push_back(std::move(below)), ...);
        return made;
    }
    template <class... Children>
    Element sequence(Children... steps) const {
        return make("Sequence", {}, std::move(steps)...);
    }
    /// Its children, translated.
    std::vector<Element> children() const;
    /// Its children as one node.
    Element body() const { return gather(children()); }
    Element gather(std::vector<Element> nodes) const;

    Translator& translator;
};

struct Rule {
    std::string_view tag;
    std::string_view attributes;
    Element (*translate)(const Cry& node);
};

std::span<const Rule> control_rules();
std::span<const Rule> agent_rules();

/// For a node that only CryEngine can perform.
Element leave_to_host(const Cry& node);

class Translator {
public:
    Translator(const std::string& path, const Registry& nodes, Report& problems);

    TreeSource read(const Element& root);
    Element translate(const Element& element);

    /// The key of a variable or a timestamp. One that is not declared draws a warning.
    std::string variable(const std::string& name, const Untidy& user);
    std::string timestamp(const std::string& name, const Untidy& user);
    /// The attribute `condition` as a native expression.
    std::string condition(const Untidy& user);

    const std::string& file;
    const Registry& registry;
    Report& report;

private:
    /// Returns whether it is new.
    bool declare(const std::string& key, TypeSet types, std::optional<std::string> initial, int line);
    void react(std::string message, std::string code, int line, std::string sender = {});
    void declare_built_in(int line);
    void read_variables(const Element& list);
    void read_signal_variables(const Element& list);
    void read_timestamps(const Element& list);
    Element translate_plainly(const Element& element);

    TreeSource tree_;
    std::set<std::string> keys_;
    std::map<std::string, std::string> renamed_;
};

} // namespace troupe::brain::detail
