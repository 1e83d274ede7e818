// The top level of a CryEngine tree, its variables, and the choice of a rule for each node.
#include "translator.h"

#include "../cells.h"
#include "../expression/tokens.h"
#include "cry.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::brain::detail {
namespace {

/// Trees in this dialect live on signals, and the world sends many.
constexpr std::size_t cry_inbox = 16;

/// A name that an expression can hold.
std::string as_word(std::string name) {
    const auto is_odd = [](unsigned char letter) { return letter < 0x80 && std::isalnum(letter) == 0; };
    std::ranges::replace_if(name, is_odd, '_');
    return name.empty() || std::isdigit(static_cast<unsigned char>(name.front())) != 0 ? "_" + name : name;
}

std::string stamp_key(const std::string& name) { return "stamps." + as_word(name); }

const Rule* find_rule(const Element& element) {
    for (const std::span<const Rule> rules : {control_rules(), agent_rules()}) {
        const auto found = std::ranges::find_if(rules, [&](const Rule& rule) { return has_tag(element, rule.tag); });
        if (found != rules.end()) return &*found;
    }
    return nullptr;
}

std::string suggest_tag(std::string_view tag, const Registry& registry) {
    std::vector<std::string_view> known;
    for (const std::span<const Rule> rules : {control_rules(), agent_rules()})
        std::ranges::transform(rules, std::back_inserter(known), &Rule::tag);
    for (const NodeInfo* info : registry.nodes()) {
        if (info->family == Registry::custom_family) known.emplace_back(info->name);
    }
    return did_you_mean(tag, known);
}

} // namespace

Cry::Cry(Translator& owner, const Element& element, std::string_view known)
    : Untidy(element, known, owner.file, owner.report), translator(owner) {}

std::vector<Element> Cry::children() const {
    std::vector<Element> all;
    for (const Element& child : element().children) all.push_back(translator.translate(child));
    return all;
}

Element Cry::gather(std::vector<Element> nodes) const {
    if (nodes.size() == 1) return std::move(nodes.front());
    if (nodes.empty()) warning(fmt::format("{} has no nodes in it", element().tag));
    Element all = make(nodes.empty() ? "AlwaysSuccess" : "Sequence");
    all.children = std::move(nodes);
    return all;
}

Translator::Translator(const std::string& path, const Registry& nodes, Report& problems)
    : file(path), registry(nodes), report(problems), tree_{.id = file_stem(path), .file = path, .inbox = cry_inbox} {}

TreeSource Translator::read(const Element& root) {
    tree_.line = root.line;
    declare_built_in(root.line);
    const auto read_all = [&](std::string_view tag, void (Translator::*read_list)(const Element&)) {
        for (const Element& part : root.children) {
            if (has_tag(part, tag)) (this->*read_list)(part);
        }
    };
    read_all("Variables", &Translator::read_variables);
    read_all("SignalVariables", &Translator::read_signal_variables);
    read_all("Timestamps", &Translator::read_timestamps);

    const Cry top{*this, root, "*"};
    constexpr std::array<std::string_view, 7> parts{"Root",    "Variables", "SignalVariables", "Timestamps",
                                                    "include", "Events",    "MetaExtensions"};
    for (const Element& part : root.children) {
        if (has_tag(part, "Root") && !tree_.root) {
            tree_.root = Cry{*this, part, ""}.body();
        } else if (std::ranges::none_of(parts.begin() + 1, parts.end(), [&](auto tag) { return has_tag(part, tag); })) {
            report.warning(file, part.line,
                           fmt::format("<{}> beside <Root> is left out{}", part.tag, did_you_mean(part.tag, parts)));
        }
    }
    if (!tree_.root) {
        top.error(
            "a CryEngine tree has its nodes in a <Root>; one of BehaviorTree.CPP stands in <root BTCPP_format=\"4\">");
    }
    return std::move(tree_);
}

bool Translator::declare(const std::string& key, TypeSet types, std::optional<std::string> initial, int line) {
    if (!keys_.insert(key).second) return false;
    if (!tree_.blackboard) tree_.blackboard.emplace();
    tree_.blackboard->push_back({key, types, std::move(initial), line});
    return true;
}

void Translator::react(std::string message, std::string code, int line, std::string sender) {
    Element& reaction = tree_.reactions.emplace_back(Element{.tag = "On", .line = line});
    reaction.set("message", std::move(message));
    reaction.set("do", std::move(code));
    reaction.set("sender", std::move(sender));
}

void Translator::declare_built_in(int line) {
    for (const char* key : {"RefPoint", "Cover", "AI.combatMove.position", "AI.holdPosition.position"})
        declare(key, {Type::vector}, {}, line);
    for (const char* key : {"HasTarget", "WeaponDrawn"}) declare(key, {Type::boolean}, "false", line);
    declare("AttentionTarget", {Type::agent}, {}, line);
    declare("Alertness", {Type::integer}, "0", line);
    declare("Stance", {Type::name}, "Stand", line);
    react("OnNewAttentionTarget", "HasTarget := true", line, "{AttentionTarget}");
    react("OnNoTarget", "HasTarget := false; unset(AttentionTarget)", line);
}

void Translator::read_variables(const Element& list) {
    const Untidy whole{list, "", file, report};
    for (const Element& element : list.children) {
        const Untidy entry{element, "name default", file, report};
        const std::string name = entry.required("name");
        if (name.empty()) continue;
        const std::string initial = entry.flag("default") ? "true" : "false";
        std::vector<Declaration>& keys = *tree_.blackboard;
        const auto known = std::ranges::find(keys, as_word(name), &Declaration::name);
        if (known == keys.end()) {
            declare(as_word(name), {Type::boolean}, initial, element.line);
        } else if (known->types == TypeSet{Type::boolean}) {
            known->initial = initial;
        } else {
            // One of our own keys has its name.
            renamed_[name] = as_word(name) + "_variable";
            declare(renamed_[name], {Type::boolean}, initial, element.line);
        }
    }
}

void Translator::read_signal_variables(const Element& list) {
    const Untidy whole{list, "", file, report};
    for (const Element& element : list.children) {
        const Untidy entry{element, "name variable value", file, report};
        const std::string signal = entry.required("name");
        const std::string name = entry.required("variable");
        if (signal.empty() || name.empty()) continue;
        react(signal, fmt::format("{} := {}", variable(name, entry), entry.flag("value", true)), element.line);
    }
}

void Translator::read_timestamps(const Element& list) {
    const Untidy whole{list, "", file, report};
    std::vector<Untidy> entries;
    for (const Element& element : list.children) {
        const Untidy& entry = entries.emplace_back(element, "name setOnEvent exclusiveTo", file, report);
        declare(stamp_key(entry.required("name")), {Type::integer}, {}, element.line);
    }
    // Of an exclusive pair, either may say so.
    std::multimap<std::string, std::string> rivals;
    for (const Untidy& entry : entries) {
        if (entry.find("exclusiveTo") == nullptr) continue;
        const std::string other = timestamp(entry.text("exclusiveTo"), entry);
        rivals.emplace(stamp_key(entry.text("name")), other);
        rivals.emplace(other, stamp_key(entry.text("name")));
    }
    for (const Untidy& entry : entries) {
        const std::string key = stamp_key(entry.text("name"));
        std::string code = key + " := stamp()";
        for (auto [rival, end] = rivals.equal_range(key); rival != end; ++rival)
            code += "; unset(" + rival->second + ")";
        if (const std::string event = entry.required("setOnEvent"); !event.empty())
            react(event, code, entry.element().line);
    }
}

std::string Translator::variable(const std::string& name, const Untidy& user) {
    if (const auto other = renamed_.find(name); other != renamed_.end()) return other->second;
    const std::string key = as_word(name);
    if (keys_.contains(key)) return key;
    const std::string hint = keys_.size() < max_suggested
                                 ? did_you_mean(key, std::vector<std::string_view>{keys_.begin(), keys_.end()})
                                 : "";
    user.warning(fmt::format("the variable '{}' is not declared, and starts as false{}", excerpt(name), hint));
    declare(key, {Type::boolean}, "false", user.element().line);
    return key;
}

std::string Translator::timestamp(const std::string& name, const Untidy& user) {
    if (declare(stamp_key(name), {Type::integer}, {}, user.element().line) && !name.empty())
        user.warning(fmt::format("the timestamp '{}' is not declared, so nothing sets it", excerpt(name)));
    return stamp_key(name);
}

std::string Translator::condition(const Untidy& user) {
    const std::string text = user.required("condition");
    const Result<std::vector<Token>> tokens = read_tokens(text, user.element().line);
    // The compiler will say what is wrong.
    if (!tokens || text.empty()) return text.empty() ? "false" : text;
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> words{
        {{"and", "and"}, {"or", "or"}, {"not", "not"}, {"xor", "^"}, {"true", "true"}, {"false", "false"}}};
    std::string native;
    for (const Token* token = tokens->data(); token->kind != Token::Kind::end; ++token) {
        std::string part{token->text};
        const auto* const word = std::ranges::find(words, to_lower(part), &decltype(words)::value_type::first);
        if (token->kind == Token::Kind::text) {
            part = fmt::format("'{}'", part);
        } else if (word != words.end()) {
            part = word->second;
        } else if (token->kind == Token::Kind::word && token[1].text != "(" &&
                   (!keys_.contains(part) || renamed_.contains(part))) {
            part = variable(part, user);
        }
        native += (native.empty() || native.ends_with('!') ? "" : " ") + part;
    }
    return native;
}

Element Translator::translate_plainly(const Element& element) {
    const NodeInfo* const own = registry.find(element.tag);
    const Rule* const rule = find_rule(element);
    // A game's own node of the same name takes the place of ours.
    if (rule != nullptr && (own == nullptr || own->family != Registry::custom_family)) {
        const Cry node{*this, element, rule->attributes};
        Element native = rule->translate(node);
        if (native.find("name") == nullptr && native.tag != rule->tag &&
            !native.tag.ends_with(fmt::format(".{}", rule->tag)) && native.line == element.line)
            native.set("name", std::string{rule->tag});
        return native;
    }
    const Cry node{*this, element, "*"};
    if (own != nullptr) {
        Element native{element.tag, element.line, element.attributes, node.children()};
        std::erase_if(native.attributes,
                      [](const Attribute& one) { return one.name.starts_with('_') && one.name.ends_with("Log"); });
        return native;
    }
    // A game in that engine has leaves of its own, but a slip in a composite's name would change the whole tree.
    const std::string hint = suggest_tag(element.tag, registry);
    if (hint.empty()) return leave_to_host(node);
    if (element.children.empty()) {
        node.warning(fmt::format("there is no node '{}'{}", excerpt(element.tag), hint));
        return leave_to_host(node);
    }
    node.error(fmt::format("there is no node '{}'{}", excerpt(element.tag), hint));
    return node.body();
}

Element Translator::translate(const Element& element) {
    Element native = translate_plainly(element);
    Report repeats;
    const Untidy logs{element, "_startLog _successLog _failureLog *", file, repeats};
    const auto log = [&](std::string_view when) {
        Element made{.tag = logs.find(when) != nullptr ? "Log" : "AlwaysSuccess", .line = element.line};
        if (logs.find(when) != nullptr) made.set("message", logs.text(when));
        return made;
    };
    if (logs.find("_successLog") != nullptr || logs.find("_failureLog") != nullptr) {
        native.wrap_in("IfThenElse");
        native.children.push_back(log("_successLog"));
        native.children.emplace_back(log("_failureLog")).wrap_in("ForceFailure");
    }
    if (logs.find("_startLog") != nullptr) {
        native.wrap_in("Sequence");
        native.children.insert(native.children.begin(), log("_startLog"));
    }
    return native;
}

TreeSource read_cry_tree(const Element& root, const std::string& file, const Registry& registry, Report& report) {
    return Translator{file, registry, report}.read(root);
}

} // namespace troupe::brain::detail
