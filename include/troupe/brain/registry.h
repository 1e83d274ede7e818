// The node types that trees can use. node.h says how to write one.
#pragma once

#include <troupe/brain/detail/node_type.h>
#include <troupe/brain/node.h>

#include <functional>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::brain {

/// Can be copied. Any number of threads may compile with one while none adds to it.
class Registry {
public:
    /// The family of the types that a game adds, unless it begins another.
    static constexpr std::string_view custom_family = "Custom";

    /// Starts with the nodes that need no world.
    Registry();

    /// Adds a node type, or replaces the one of that name. Each use in a tree is a copy of `prototype` with its ports
    /// filled in, so a member outside the field list can carry a pointer to the game.
    template <class T>
        requires Action<T> || Condition<T> || Service<T> || Decorator<T>
    void add(std::string_view name, std::string_view help = {}, T prototype = {}) {
        add_type(name, help, detail::node_type(std::move(prototype)));
    }

    /// For tests: like add(), but nothing that is added later replaces it.
    template <Action T>
    void stub(std::string_view name, T prototype = {}) {
        detail::NodeType type = detail::node_type(std::move(prototype));
        type.is_stub = true;
        add_type(name, {}, std::move(type));
    }

    /// The heading under which references list the types that are added from now on.
    void begin_family(std::string_view family) { family_ = family; }
    /// Stands in for every leaf that has no type, under that leaf's name. Without it, such a leaf is an error.
    template <Action T>
    void stand_in_for_unknown(T prototype = {}) {
        stand_in_ = complete("", "", detail::node_type(std::move(prototype)));
    }

    /// Reads a file that a tree includes, and adds the types that it defines to that compilation's own registry.
    /// It runs on the thread that compiles.
    using Loader = std::function<void(const std::string& path, const std::string& text, Registry&, Report&)>;
    /// For `<include>`s of files with this extension, such as ".lua".
    void add_loader(std::string_view extension, Loader loader);

    /// Adds the types that a file defines. False if there is no loader for it.
    bool load(const std::string& path, const std::string& text, Report& report);

    /// What loaders have read for nodes to look up, such as queries: one of each type. Null if there is none.
    template <class T>
    const T* asset() const {
        for (const Asset& one : assets_) {
            if (const T* found = one.object.template get<const T>()) return found;
        }
        return nullptr;
    }
    template <class T>
    void set_asset(T value) {
        const auto owner = std::make_shared<T>(std::move(value));
        std::erase_if(assets_, [](const Asset& one) { return one.object.template get<T>() != nullptr; });
        assets_.push_back({Host{owner.get()}, owner});
    }

    /// Every type, in the order of adding, for references and editors. Valid until the next add().
    std::vector<const NodeInfo*> nodes() const;
    /// Null if there is none. Valid until the next add().
    const NodeInfo* find(std::string_view name) const;

    /// Internal: the erased forms of add() and find(), for the compiler and the built-in nodes.
    void add_type(std::string_view name, std::string_view help, detail::NodeType type);
    std::shared_ptr<const detail::NodeType> find_type(std::string_view name) const;
    /// Null if there is none.
    const detail::NodeType* stand_in() const { return stand_in_.get(); }

private:
    std::shared_ptr<const detail::NodeType> complete(std::string_view name, std::string_view help,
                                                     detail::NodeType type) const;

    struct Asset {
        Host object;
        std::shared_ptr<const void> owner;
    };

    std::vector<std::shared_ptr<const detail::NodeType>> types_;
    std::vector<Asset> assets_;
    std::shared_ptr<const detail::NodeType> stand_in_;
    std::vector<std::pair<std::string, Loader>> loaders_;
    std::string family_;
};

} // namespace troupe::brain
