// Serves the page that shows a world, on loopback. docs/inspector.md describes it.
//
//     auto inspector = troupe::inspect::Inspector::open();
//     std::puts(inspector->url().c_str());
//     while (playing) inspector->run(world);                // In place of world.step().
#pragma once

#include <troupe/inspect/presentation.h>
#include <troupe/inspect/recording.h>

namespace troupe::inspect {

struct InspectorDef {
    int port = 0; ///< 0: any that is free.
    /// How many agents' minds are followed while a browser is attached: those nearest to its camera.
    int detailed_agents = 64;
    /// Whether the world stands still with no browser, for a program that is played only through the page.
    bool waits_for_page = false;
};

/// One entry of the page's menu.
struct Offer {
    std::string name{};
    std::string summary{};
    std::vector<std::string> modes{};        ///< Such as "Play" and "Watch".
    std::vector<std::string> difficulties{}; ///< The usual one is in the middle.

    void fields(auto& f) {
        f("name", name);
        f("summary", summary);
        f("modes", modes);
        f("difficulties", difficulties);
    }
};

/// Places in the list of offers, and in that one's modes and any difficulties.
struct Choice {
    std::uint32_t offer = 0;
    std::uint32_t mode = 0;
    std::uint32_t difficulty = 0;

    void fields(auto& f) {
        f("offer", offer);
        f("mode", mode);
        f("difficulty", difficulty);
    }
};

/// Internal: what the page's editor asks of its host. docs/editor.md lists the topics.
struct Question {
    std::string topic{};
    std::vector<std::string> words{};
};

/// It has one thread of its own, which never touches the world. Use it on the world's thread, between steps. No call
/// waits for a browser, and only the keys that a person edits and the player's inputs change how the world runs.
class Inspector {
public:
    /// Fails if the port is taken, or Troupe was built without the inspector.
    static Result<Inspector> open(const InspectorDef& def = {});
    Inspector(Inspector&&) noexcept;
    Inspector& operator=(Inspector&&) noexcept;
    ~Inspector();

    /// It holds a secret, without which the server answers nothing.
    const std::string& url() const;
    /// Whether a browser is attached.
    bool is_watched() const;

    /// Call it at the world's tick rate. `tick` is the host's own tick, with at most one step in it. It is called once,
    /// or as often as the page wants: never during a pause, and several times at a higher speed. A pause ends when the
    /// last browser leaves, unless the def says to wait for one.
    void run(World& world, FunctionRef<void()> tick);
    void run(World& world) {
        run(world, [&] { world.step(); });
    }

    /// As the page's button does.
    void pause();

    /// For the world of the next run(), which the page takes as a new one.
    void present(Presentation presentation);
    /// Shows a recording, for a host that has no world.
    void show(Recording recording);
    /// Puts a message on the page.
    void tell(std::string_view text, bool is_error = false);

    /// Within a tick: what the person at the page does with the player, if anybody plays, and the keys that have been
    /// edited since the last.
    Inputs take_inputs();
    void offer(std::vector<Offer> offers);
    /// The last that was made since this was last called.
    std::optional<Choice> take_choice();

    // Internal, for the `troupe` command.

    /// Gives the page its editor, for a host that calls answer(). With a file's name, the page begins in it.
    void open_workbench(std::string_view opens = {});
    /// Answers each question that waits, with a JSON object.
    void answer(FunctionRef<std::string(const Question&)> reply);

private:
    struct State;
    explicit Inspector(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace troupe::inspect
