// Whom the server answers, and what it survives.
#include "client.h"
#include "support/town.h"

#include <list>

namespace troupe::inspect {
namespace {

using test::fails_with;
using test::must;
using test::Page;

class ServerThreads : public testing::Test {
protected:
    int status_of(const test::Request& request) const { return fetch(address, request).status; }
    bool has_nobody() const { return !inspector.is_watched(); }

    Inspector inspector = must(Inspector::open());
    test::Address address{inspector};
};

TEST_F(ServerThreads, ServesItsPageUnderASecretOfItsOwnAndForbidsItOtherSites) {
    const test::Response page = fetch(address, {.target = address.root});
    EXPECT_EQ(page.status, 200);
    EXPECT_TRUE(page.body.starts_with("\x1f\x8b"));
    EXPECT_NE(page.head.find("Content-Security-Policy: default-src 'self'"), std::string::npos);
    EXPECT_EQ(status_of({.target = address.root + "index.html?x=1", .host = "localhost:9"}), 200);
    EXPECT_EQ(status_of({.target = address.root, .method = "POST"}), 405);
    EXPECT_TRUE(inspector.url().starts_with("http://127.0.0.1:"));
    EXPECT_EQ(address.root.size(), 34U);
    EXPECT_NE(address.root, test::Address{must(Inspector::open())}.root);
}

TEST_F(ServerThreads, RefusesAForeignOriginOrHost) {
    const std::string own = "http://" + address.host;
    for (const bool upgrades : {false, true}) {
        const std::string target = address.root + (upgrades ? "socket" : "");
        EXPECT_EQ(status_of({.target = target, .origin = own, .upgrades = upgrades}), upgrades ? 101 : 200);
        for (const std::string& origin :
             std::vector<std::string>{"http://example.invalid", "null", "http://127.0.0.1:1", own + ".invalid"})
            EXPECT_EQ(status_of({.target = target, .origin = origin, .upgrades = upgrades}), 403) << origin;
        for (const std::string host : {"example.invalid", "localhost.invalid", "127.0.0.1:1@example.invalid"}) {
            EXPECT_EQ(status_of({.target = target, .host = host, .origin = "http://" + host, .upgrades = upgrades}),
                      403)
                << host;
        }
    }
}

TEST_F(ServerThreads, RefusesAWrongToken) {
    std::string wrong = address.root;
    wrong[32] = wrong[32] == '0' ? '1' : '0';
    for (const std::string& root : std::vector<std::string>{"/", "//", wrong, address.root.substr(0, 32) + "/",
                                                            address.root.substr(0, 33) + "0/", "/x" + address.root}) {
        EXPECT_EQ(status_of({.target = root}), 403) << root;
        EXPECT_EQ(status_of({.target = root + "socket", .upgrades = true}), 403) << root;
    }
    EXPECT_NE(fetch(address, {.target = "/"}).body.find("the whole address"), std::string::npos);
    EXPECT_TRUE(has_nobody());
}

TEST_F(ServerThreads, ServesNoFileButItsOwn) {
    for (const char* path : {"../index.html", "assets/../index.html", "%2e%2e/CMakeLists.txt", "..\\index.html",
                             "../../CTestTestfile.cmake", "CTestTestfile.cmake", "/index.html", "socket"})
        EXPECT_EQ(status_of({.target = address.root + path}), 404) << path;
    EXPECT_EQ(status_of({.target = "/.." + address.root}), 403);
}

TEST_F(ServerThreads, ClosesOnAnOversizedMessageAndServesOn) {
    Page page{inspector};
    page.order(R"({"type": "ack"})" + std::string(1'048'000, ' '));
    page.say(std::string(1'049'000, ' '));
    EXPECT_EQ(page.closing_code(), 1009);
    EXPECT_EQ(status_of({.target = address.root + std::string(20'000, 'a')}), 0);
    EXPECT_EQ(status_of({.target = address.root}), 200);
}

TEST_F(ServerThreads, TellsWhatIsWrongWithAnOrder) {
    Page page{inspector};
    for (const auto& [order, cause] : std::vector<std::pair<std::string, std::string>>{
             {"{", "not a JSON object"},
             {std::string(20'000, '['), "not a JSON object"},
             {R"({"type": 3})", "not a JSON object"},
             {R"({"type": "pace", "speed": 0})", "'speed'"},
             {R"({"type": "seek", "frame": -1})", "'frame'"},
             {R"({"type": "input", "input": {"look": [1e300, 0, 0]}})", "'look'"},
             {R"({"type": "choose", "choice": {"offer": 0}})", "not on the menu"},
             {R"({"type": "edit", "edit": {"entity": "a"}})", "live world"}}) {
        page.say(order);
        EXPECT_NE(page.next("notice").at("/text").find(cause), std::string::npos) << cause;
    }
}

TEST_F(ServerThreads, StrangersWhoHoldConnectionsCannotKeepThePageOut) {
    Page early{inspector};
    std::list<test::Socket> strangers;
    for (int i = 0; i < 80; ++i) strangers.emplace_back(address).send("GET / HT");
    EXPECT_EQ(status_of({.target = address.root}), 200);
    early.order(R"({"type": "ack"})");
}

TEST_F(ServerThreads, ATakenPortIsAClearError) {
    EXPECT_TRUE(fails_with(Inspector::open({.port = address.port}), std::to_string(address.port) + " is taken"));
    EXPECT_TRUE(fails_with(Inspector::open({.port = 70'000}), "65535"));
}

TEST_F(ServerThreads, AStalledClientHoldsUpNeitherTheWorldNorAnotherPage) {
    test::Stage stage{test::baked(test::floor_with({}))};
    test::populate(stage.world, 5);
    // So much that the system cannot take it all in, and the server's write to this client never ends.
    auto level = std::make_shared<Level>();
    level->geometry.vertices.resize(1'500'000);
    level->geometry.indices = {0, 1, 2};
    inspector.present({.level = level});
    const Page stalled{inspector};
    for (int i = 0; i < 300; ++i) inspector.run(stage.world);
    EXPECT_EQ(stage.world.tick(), 300U);

    Page other{inspector};
    inspector.run(stage.world);
    while (other.next("frame").at("/tick") != "301") {
    }
}

TEST_F(ServerThreads, APageThatDoesNotKeepUpSkipsToTheNewestFrame) {
    test::Stage stage{test::baked(test::floor_with({}))};
    Page slow{inspector};
    Page quick{inspector};
    for (int tick = 1; tick <= 20; ++tick) {
        inspector.run(stage.world);
        while (test::number(quick.next("frame"), "/tick") < tick) {
        }
    }
    int frames = 1;
    while (slow.next("frame").at("/tick") != "20") ++frames;
    EXPECT_LE(frames, 5);
}

// Not under ThreadSanitizer, which slows the server to below the limit.
using Server = ServerThreads;

TEST_F(Server, ClosesOnAFlood) {
    const Page page{inspector};
    for (int i = 0; i < 200'000 && !has_nobody(); ++i) page.say(R"({"type": "ack"})");
    test::await([&] { return has_nobody(); });
    EXPECT_EQ(status_of({.target = address.root}), 200);
}

} // namespace
} // namespace troupe::inspect
