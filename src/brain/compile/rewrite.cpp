#include "rewrite.h"

#include "cells.h"
#include "library.h"

#include <algorithm>
#include <set>
#include <utility>

namespace troupe::brain::detail {
namespace {

using Renaming = std::pair<std::string_view, std::string_view>;

constexpr std::array<Renaming, 3> old_tags{{{"SequenceStar", "SequenceWithMemory"},
                                            {"FallbackStar", "Fallback"},
                                            {"RetryUntilSuccesful", "RetryUntilSuccessful"}}};
constexpr std::array<Renaming, 3> old_parallel_ports{
    {{"threshold", "success_count"}, {"success_threshold", "success_count"}, {"failure_threshold", "failure_count"}}};
constexpr std::size_t condition_count = 8; // The first of node_attributes.

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> texts) {
    return std::ranges::count(texts, text) > 0;
}

void rename(Element& element, std::string_view old_name, std::string_view name) {
    if (std::optional<Attribute> old = element.erase(old_name)) element.set(name, std::move(old->value), old->line);
}

void collect_keys(const Element& element, std::set<std::string>& keys) {
    for (const Attribute& attribute : element.attributes) {
        if (const auto key = key_reference(attribute.value)) keys.emplace(*key);
        if (attribute.name == "output_key") keys.insert(attribute.value);
    }
    for (const Element& child : element.children) collect_keys(child, keys);
}

/// Version 3's BlackboardCheckInt and its kin run their child while two values are equal.
void rewrite_check(Element& element) {
    Element test{.tag = "Compare", .line = element.line};
    const bool is_swapped = !key_reference(element.value("value_A"));
    test.set("key", std::string{element.value(is_swapped ? "value_B" : "value_A")});
    test.set("value", std::string{element.value(is_swapped ? "value_A" : "value_B")});
    test.set("is", "equal");
    const std::string_view otherwise = element.value("return_on_mismatch");
    Element ending{.tag = otherwise == "SUCCESS"   ? "AlwaysSuccess"
                          : otherwise == "RUNNING" ? "AlwaysRunning"
                                                   : "AlwaysFailure",
                   .line = element.line};
    for (const std::string_view port : {"value_A", "value_B", "return_on_mismatch"}) element.erase(port);
    element.tag = "WhileDoElse";
    element.children.insert(element.children.begin(), std::move(test));
    element.children.push_back(std::move(ending));
}

/// `_cleanup` goes inside the conditions, so that a node which is skipped is not cleaned up after.
void wrap_for_attributes(Element& element) {
    std::vector<Attribute> conditions;
    for (const std::string_view name : std::span{node_attributes}.first(condition_count)) {
        if (std::optional<Attribute> given = element.erase(name); given && !given->value.empty())
            conditions.push_back(std::move(*given));
    }
    if (const std::optional<Attribute> tree = element.erase("_cleanup"); tree && !tree->value.empty()) {
        const std::optional<Attribute> timeout = element.erase("_exit_timeout");
        element.wrap_in("Cleanup");
        if (timeout) element.set("timeout", timeout->value, timeout->line);
        Element& second = element.children.emplace_back(Element{.tag = "SubTree", .line = tree->line});
        second.set("ID", tree->value);
        second.set("_autoremap", "true");
    }
    if (conditions.empty()) return;
    element.wrap_in("Conditions");
    for (Attribute& condition : conditions)
        element.set(condition.name.substr(1), std::move(condition.value), condition.line);
}

/// The nodes of a State, a Schedule, an Option or a Step run in order.
void gather_body(Element& element) {
    const auto is_part = [](const Element& child) { return is_one_of(child.tag, {"Transition", "Consider"}); };
    std::vector<Element> body;
    for (Element& child : std::exchange(element.children, {}))
        (is_part(child) ? element.children : body).push_back(std::move(child));
    if (body.empty()) return;
    element.children.push_back(
        body.size() == 1 ? std::move(body.front())
                         : Element{.tag = "Sequence", .line = body.front().line, .children = std::move(body)});
}

class Rewriter {
public:
    Rewriter(const Element& root, Format format) : format_(format) {
        if (format == Format::unstated) collect_keys(root, keys_);
    }

    void rewrite(Element& element) {
        if (is_generic_tag(element.tag) && !element.value("ID").empty()) element.tag = element.erase("ID")->value;
        if (format_ != Format::four) upgrade(element);
        for (Element& child : element.children) rewrite(child);
        if (is_one_of(element.tag, {"State", "Schedule", "Option", "Step"})) gather_body(element);
        wrap_for_attributes(element);
    }

private:
    void upgrade(Element& element) const {
        for (const auto& [old_tag, tag] : old_tags) {
            if (element.tag == old_tag) element.tag = tag;
        }
        for (Attribute& attribute : element.attributes) {
            if (attribute.value.starts_with("${") && attribute.value.ends_with('}')) attribute.value.erase(0, 1);
        }
        if (element.tag == "Parallel") {
            for (const auto& [old_name, name] : old_parallel_ports) rename(element, old_name, name);
        } else if (element.tag.starts_with("BlackboardCheck") && element.children.size() == 1) {
            rewrite_check(element);
        } else if (element.tag == "SubTreePlus") {
            element.tag = "SubTree";
            rename(element, "__autoremap", "_autoremap");
        } else if (element.tag == "SubTree") {
            rename(element, "__shared_blackboard", "_autoremap");
            brace_keys(element);
        }
    }

    /// In version 3 a SubTree's values are keys, without braces. Where the version is not stated, those that the tree
    /// uses as keys are taken so.
    void brace_keys(Element& subtree) const {
        for (Attribute& port : subtree.attributes) {
            if (is_one_of(port.name, {"ID", "name"}) || port.name.starts_with('_') ||
                !key_name_fault(port.value).empty())
                continue;
            if (format_ == Format::three || keys_.contains(port.value)) port.value = "{" + port.value + "}";
        }
    }

    Format format_;
    std::set<std::string> keys_;
};

} // namespace

bool is_generic_tag(std::string_view tag) { return is_one_of(tag, {"Action", "Condition", "Decorator", "Control"}); }

void rewrite(Element& root, Format format) { Rewriter{root, format}.rewrite(root); }

} // namespace troupe::brain::detail
