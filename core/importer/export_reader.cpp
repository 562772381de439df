#include "core/importer/export_reader.h"

#include "core/client/apollo/link.h"
#include "core/formats/apollo_file.h"
#include "core/formats/files.h"
#include "core/importer/archive.h"
#include "core/model/change/diff.h"
#include "core/text/encoding.h"

#include <QFileInfo>

#include <boost/json/parse.hpp>

#include <map>
#include <set>

namespace leto::importer {
namespace {

Result<> addExported(Extract &extract, const Address &address, std::string_view bytes)
{
    LETO_TRY(text, decodeText(bytes));
    // Apollo writes "[]" for no keys. Taking a failed download for that would delete them all.
    if (!address.documentKind() && text.find('[') == std::string::npos)
        return fail(ErrorKind::Invalid, QObject::tr("This is not a list of items as Apollo exports it"));
    LETO_TRY(file, readApolloFile(text));
    for (Notice &notice : file.source.notices)
        extract.remarks.push_back({address.toString(), std::move(notice.message)});
    if (file.commentLines > 0)
        extract.remarks.push_back({address.toString(), commentLinesMessage(file.commentLines)});
    Incoming &incoming = extract.namespaces.emplace_back(Incoming{address});
    for (SourceItem &item : file.source.items)
        incoming.items.put({overlay(nullptr, std::move(item)), nullptr});
    return {};
}

/// Of .../ENV/APP+CLUSTER+NAMESPACE, whatever folders lie above.
std::optional<Address> addressOfFile(const QStringList &path)
{
    const QStringList names = path.last().split(u'+');
    if (path.size() < 2 || names.size() != 3)
        return std::nullopt;
    const QString name = names[2].endsWith(u".properties") ? names[2].section(u'.', 0, -2) : names[2];
    const Result<Address> address =
        Address::parse(toUtf8(QStringList{names[0], path[path.size() - 2], names[1], name}.join(u'/')));
    return address ? std::optional(*address) : std::nullopt;
}

Result<> noteIfPublic(const PackedFile &file, std::map<std::string, std::string> &owners)
{
    LETO_TRY(bytes, file.read());
    LETO_TRY(text, decodeText(bytes));
    boost::json::error_code fault;
    const portal::Json metadata = boost::json::parse(text, fault);
    const std::string name = portal::textOf(metadata, "name");
    const std::string app = portal::textOf(metadata, "appId");
    if (!validateName(name) || !validateName(app))
        return fail(ErrorKind::Invalid, QObject::tr("This is not a namespace's description as Apollo exports it"));
    if (portal::flagOf(metadata, "isPublic"))
        owners[folded(name)] = app;
    return {};
}

Result<Extract> readPacked(const std::vector<PackedFile> &files, const Scope &scope, const Watch &watch)
{
    Extract extract;
    std::map<std::string, std::string> owners;
    std::set<std::string> addresses;
    std::vector<std::pair<Address, const PackedFile *>> wanted;
    bool isDescribed = false;
    for (const PackedFile &file : files) {
        const QStringList path = toQString(file.path).split(u'/');
        // Hidden files are what a Mac adds when it packs a folder again.
        if (file.path.ends_with(".cluster.metadata") || path.last() == u"app.metadata" || path.last().startsWith(u'.'))
            continue;
        if (file.path.ends_with(".appnamespace.metadata")) {
            isDescribed = true;
            if (auto noted = noteIfPublic(file, owners); !noted)
                return failAt(printable(file.path), noted.error());
        } else if (const std::optional<Address> address = addressOfFile(path); !address) {
            extract.remarks.push_back(
                {{},
                 fill(QObject::tr("%1 is not named as Apollo names a namespace, and is left out"), file.path),
                 true});
        } else if (!addresses.insert(folded(address->toString())).second) {
            return fail(ErrorKind::Invalid, QObject::tr("The export holds %1 more than once"), address->toString());
        } else if (scope.contains(*address)) {
            wanted.emplace_back(*address, &file);
        }
    }
    if (addresses.empty())
        return fail(ErrorKind::Invalid, QObject::tr("It holds no namespace as Apollo exports them"));
    if (!isDescribed)
        extract.remarks.push_back(
            {{}, QObject::tr("The export of a cluster does not tell which namespaces are public")});

    for (std::size_t i = 0; i < wanted.size() && watch.step(ImportStage::Reading, i, wanted.size()); ++i) {
        const auto &[address, file] = wanted[i];
        const Result<std::string> bytes = file->read();
        if (!bytes)
            return failAt(printable(file->path), bytes.error());
        if (const Result<> added = addExported(extract, address, *bytes); !added)
            extract.remarks.push_back(
                {address.toString(), fill(QObject::tr("Not imported: %1"), added.error().message), true});
        else if (const auto owner = owners.find(folded(address.name)); owner != owners.end())
            extract.namespaces.back().owner = owner->second;
    }
    return extract;
}

Result<Extract> readBytes(std::string_view bytes, const ApolloSource &source, const Scope &scope, const Watch &watch)
{
    if (isZip(bytes) && source.address)
        return fail(ErrorKind::Invalid, QObject::tr("An archive names its own namespaces, so it takes no address"));
    if (isZip(bytes))
        return readExportedZip(bytes, scope, watch);
    Extract extract;
    LETO_CHECK(addExported(extract, source.address.value_or(Address()), bytes));
    if (!source.address)
        return fail(ErrorKind::Invalid,
                    QObject::tr("The file of one namespace does not name its app. Give the address to import it to"));
    return extract;
}

} // namespace

Result<Extract> readExportedZip(std::string_view bytes, const Scope &scope, const Watch &watch)
{
    LETO_TRY(files, listZip(bytes));
    return readPacked(files, scope, watch);
}

Result<Extract> readExport(const ApolloSource &source, const Scope &scope, const Watch &watch)
{
    Result<Extract> extract;
    if (QFileInfo(source.location).isDir()) {
        LETO_TRY(files, listFolder(source.location));
        extract = readPacked(files, scope, watch);
    } else {
        LETO_TRY(bytes, readFile(source.location));
        extract = readBytes(bytes, source, scope, watch);
    }
    if (!extract)
        return failAt(displayPath(source.location), extract.error());
    extract->remarks.push_back(
        {{},
         QObject::tr(
             "An export holds no history, gray branches, access keys or permissions, and does not tell what has "
             "been released. The owners and descriptions of apps and namespaces are left out")});
    return extract;
}

} // namespace leto::importer
