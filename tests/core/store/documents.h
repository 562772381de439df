#pragma once

#include "core/document/difference.h"
#include "core/document/edit.h"
#include "core/model/requests/upkeep_requests.h"
#include "tests/support/service/changes.h"
#include "tests/support/service/raw_client.h"
#include "tests/support/service/test_server.h"

#include <QJsonDocument>
#include <QJsonObject>

/// Short ways to release a YAML document, and to read its past.
namespace leto::test {

inline constexpr const char *AppYaml = "shop/dev/app.yml";

inline Document documentAt(Backend &backend, std::string_view address, std::optional<ReleaseNumber> release = {})
{
    const NamespaceState state = stateOf(backend, address, release);
    return {*state.info.documentKind(), state.items};
}

/// As a front end sends it: a new document whole, and otherwise keys and hunks.
inline Change changeToText(Backend &backend, std::string_view address, const std::string &text)
{
    const Catalog catalog = catalogOf(backend);
    const NamespaceInfo *info = catalog.find(addressOf(address));
    if (!info)
        return makeChange(catalog, {creationOf(addressOf(address), {{nullptr, makeItem({"content", text})}}, true)});
    const Document before = documentAt(backend, address);
    return makeChange(catalog,
                      {editOf(*info, must(diffDocuments(before, Document::ofText(before.kind(), text))).entries)});
}

inline void submitAnyway(Backend &backend, Change change)
{
    must(ask(backend, request::Submit{std::move(change), {}, Consent::automatic()}));
}

inline void releaseText(Backend &backend, const std::string &text, std::string_view address = AppYaml)
{
    submitAnyway(backend, changeToText(backend, address, text));
}

/// "3:~a=2 1:+a=1"
inline QString historyOfKey(Backend &backend, std::string_view address, const std::string &key)
{
    QStringList lines;
    for (const HistoryRecord &record : must(backend.history({stateOf(backend, address).info.id, key}).result()))
        lines << QString::number(record.release.number) + u':' + describe(std::span(&*record.entry, 1));
    return lines.join(u' ');
}

inline ItemChangeSet changesAt(Backend &backend, std::string_view address, ReleaseNumber release)
{
    return must(backend.changesOf(stateOf(backend, address).info.id, release).result());
}

/// What a letod that has just started on the store gives an application.
inline QJsonObject servedFrom(const QString &store, const QByteArray &target)
{
    const ServerProcess letod(store, {"--allow-unsigned", "127.0.0.0/8"});
    const QByteArray body = RawClient(letod.port()).exchange(RawClient::format("GET", target)).body;
    return QJsonDocument::fromJson(body)["configurations"].toObject();
}

inline QString damagesIn(Backend &backend)
{
    QStringList lines;
    for (const std::string &damage : must(ask(backend, request::CheckStore{})).damages)
        lines << toQString(damage);
    return lines.join(u'\n');
}

} // namespace leto::test
