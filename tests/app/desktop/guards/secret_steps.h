#pragma once

#include "core/model/requests/secret_requests.h"
#include "core/secrets/sealing.h"
#include "tests/app/desktop/guards/guard_steps.h"

#include <QDirIterator>

namespace leto::test {

inline constexpr const char *Marker = "zq7marker";

inline void releaseSecret(const Desk &desk, const char *address, const Item &clear, std::string_view others = {})
{
    const std::string key = must(desk.colleague().call(request::MakeSecretKey{}).result()).publicKey;
    Snapshot items = snapshotOf(others);
    items.put({must(sealItem(clear, key, must(Address::parse(address)))), nullptr});
    desk.release(address, items);
}

/// Empty unless the key is released as a secret.
inline QString releasedSecret(const Desk &desk, const char *address, std::string_view key = "pw")
{
    const ItemPtr item = desk.state(address).items.find(key);
    if (!item || !item->isSecret())
        return {};
    return toQString(must(desk.colleague().call(request::RevealSecret{*item}).result()).value.shown());
}

/// In the test's folder or home, as UTF-8 or UTF-16.
inline QStringList filesWithMarker(const Desk &desk, bool withStore = true)
{
    std::string wide;
    for (const char letter : std::string_view(Marker))
        wide += std::string{letter, '\0'};
    wide.pop_back();
    QStringList found;
    for (const QString &folder : {desk.path({}), qEnvironmentVariable("HOME")}) {
        for (QDirIterator files(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); files.hasNext();) {
            QFile file(files.next());
            const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
            if ((withStore || !file.fileName().startsWith(desk.storePath()))
                && (bytes.contains(Marker) || bytes.contains(QByteArrayView(wide))))
                found += file.fileName();
        }
    }
    return found;
}

inline QStringList savedFilesWithMarker(const Desk &desk)
{
    const Reply<> saved = desk.workspace().saveDrafts();
    waitUntil("the drafts to be saved", [&] { return saved.isFinished(); });
    must(saved.result());
    return filesWithMarker(desk);
}

inline void reviewAndSubmit(const Desk &desk, Admin &admin)
{
    admin.press("Ctrl+S");
    submitReview(desk, admin);
}

} // namespace leto::test
