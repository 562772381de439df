#pragma once

#include "core/document/document.h"
#include "core/model/requests/all_requests.h"
#include "tests/support/service/test_server.h"

namespace leto::test {

/// A server, and short ways to change its documents as a front end does and to read them as an application does.
class DocumentStage {
public:
    DocumentStage();
    ~DocumentStage();
    Q_DISABLE_COPY_MOVE(DocumentStage)

    Backend &admin() { return *m_admin; }
    NamespaceState state(std::string_view address) { return stateOf(admin(), address); }
    Document document(std::string_view address);
    QString text(std::string_view address) { return toQString(document(address).text()); }
    std::optional<Gray> gray(std::string_view address);
    /// The text that a client of the address's app and cluster gets, or its status if that is not 200.
    QString served(std::string_view address, const std::string &label = {});

    Change changeOf(ItemChangeSet set) { return makeChange(catalogOf(admin()), {std::move(set)}); }
    /// One entry with the whole text. It creates the namespace if need be.
    Change whole(std::string_view address, std::string text);
    /// The keys and hunks that give the text.
    Change edited(std::string_view address, std::string text);
    /// The change for the clients labelled "canary", joining what they have.
    Change toGray(Change change);
    /// Marks a key secret, with the value that it has.
    void markSecret(std::string_view address, const std::string &key);
    void makePublic(const std::string &app, const std::string &name);

    Result<Receipt> submit(const Change &change, std::string_view consent = {});
    /// Consents to whatever it finds.
    Receipt put(std::string_view address, std::string text);
    Preview preview(const Change &change) { return must(admin().preview(change).result()); }

private:
    QTemporaryDir m_folder;
    Lifecycle m_lifecycle{std::chrono::seconds(30)};
    /// Applications on this machine read it unsigned.
    Api m_api;
    std::unique_ptr<Listener> m_listener;
    Clients m_clients;
    Backend *m_admin = nullptr;
};

/// "lost-keys:a,b hidden-by-gray:c"
QString summaryOf(const std::vector<Finding> &findings);
/// "+a ~b -c"
QString namesOf(std::span<const Entry> entries);

} // namespace leto::test
