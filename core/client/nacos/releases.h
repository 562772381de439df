#pragma once

#include "core/client/foreign/text_history.h"
#include "core/client/nacos/server.h"

/// Nacos's history as releases. Rows expire, so a release is numbered by its row's id and not by its place. The content
/// from before the oldest row is release 1.
namespace leto::nacos {

/// The last creation or update among the rows.
Release currentRelease(std::span<const HistoryRow> rows);
Result<foreign::TextHistory> readHistory(Server &server, const ConfigKey &key, NamespaceInfo info);

/// Nacos refuses a blank content, so a text with nothing in it is stored as one with no keys.
Result<std::string> contentOfText(const NamespaceInfo &info, std::string text);
std::string textOfContent(std::string content);

} // namespace leto::nacos
