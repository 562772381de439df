<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>ChangeRows</name>
    <message>
        <source>secret</source>
        <translation>敏感项</translation>
    </message>
    <message>
        <source>renamed from %1</source>
        <translation>由 %1 重命名而来</translation>
    </message>
    <message>
        <source>comment</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>order</source>
        <translation>顺序</translation>
    </message>
    <message>
        <source>theirs</source>
        <translation>对方</translation>
    </message>
    <message>
        <source>mine</source>
        <translation>我的</translation>
    </message>
    <message>
        <source>No key differs.</source>
        <translation>所有键都没有差异。</translation>
    </message>
    <message>
        <source>⋯ %1 unchanged line</source>
        <translation>⋯ %1 行未修改</translation>
    </message>
    <message>
        <source>⋯ %1 unchanged lines</source>
        <translation>⋯ %1 行未修改</translation>
    </message>
    <message>
        <source>⋯ more lines differ. Select this row to read them all below.</source>
        <translation>⋯ 还有更多行不同。选中此行可在下方查看全部。</translation>
    </message>
    <message>
        <source>changes too, through an alias</source>
        <translation>也会通过别名随之改变</translation>
    </message>
    <message>
        <source>renamed</source>
        <translation>重命名</translation>
    </message>
</context>
<context>
    <name>CommandTable</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Change</source>
        <translation>变更(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>New namespace…</source>
        <translation>新建命名空间…</translation>
    </message>
    <message>
        <source>Open a plan or file…</source>
        <translation>打开计划或文件…</translation>
    </message>
    <message>
        <source>Import a file…</source>
        <translation>导入文件…</translation>
    </message>
    <message>
        <source>Import a folder…</source>
        <translation>导入文件夹…</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Save a plan…</source>
        <translation>保存计划…</translation>
    </message>
    <message>
        <source>Export a report…</source>
        <translation>导出报告…</translation>
    </message>
    <message>
        <source>Close tab</source>
        <translation>关闭标签页</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Cut</source>
        <translation>剪切</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>全选</translation>
    </message>
    <message>
        <source>Add a row</source>
        <translation>添加行</translation>
    </message>
    <message>
        <source>Delete or restore rows</source>
        <translation>删除或恢复行</translation>
    </message>
    <message>
        <source>Revert the selection</source>
        <translation>还原所选内容</translation>
    </message>
    <message>
        <source>Fill down</source>
        <translation>向下填充</translation>
    </message>
    <message>
        <source>Move rows up</source>
        <translation>上移行</translation>
    </message>
    <message>
        <source>Move rows down</source>
        <translation>下移行</translation>
    </message>
    <message>
        <source>Filter or find</source>
        <translation>过滤或查找</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Go to a namespace or command…</source>
        <translation>转到命名空间或命令…</translation>
    </message>
    <message>
        <source>Next tab</source>
        <translation>下一个标签页</translation>
    </message>
    <message>
        <source>Previous tab</source>
        <translation>上一个标签页</translation>
    </message>
    <message>
        <source>Show changed rows only</source>
        <translation>只显示有修改的行</translation>
    </message>
    <message>
        <source>Switch between table and text</source>
        <translation>切换表格与文本</translation>
    </message>
    <message>
        <source>Show deleted namespaces</source>
        <translation>显示已删除的命名空间</translation>
    </message>
    <message>
        <source>History</source>
        <translation>发布历史</translation>
    </message>
    <message>
        <source>Compare across environments</source>
        <translation>跨环境比较</translation>
    </message>
    <message>
        <source>Overview of the app</source>
        <translation>应用概览</translation>
    </message>
    <message>
        <source>Add a column to the comparison…</source>
        <translation>添加比较列…</translation>
    </message>
    <message>
        <source>Previous difference</source>
        <translation>上一处差异</translation>
    </message>
    <message>
        <source>Next difference</source>
        <translation>下一处差异</translation>
    </message>
    <message>
        <source>Review the draft</source>
        <translation>审阅草稿</translation>
    </message>
    <message>
        <source>Submit</source>
        <translation>提交</translation>
    </message>
    <message>
        <source>Discard the draft</source>
        <translation>放弃草稿</translation>
    </message>
    <message>
        <source>Push values to the left</source>
        <translation>向左推送值</translation>
    </message>
    <message>
        <source>Push values to the right</source>
        <translation>向右推送值</translation>
    </message>
    <message>
        <source>Push values to a column…</source>
        <translation>推送值到指定列…</translation>
    </message>
    <message>
        <source>Mark or unmark as meant to differ…</source>
        <translation>标记或取消预期差异…</translation>
    </message>
    <message>
        <source>Promote…</source>
        <translation>同步配置…</translation>
    </message>
    <message>
        <source>Order the environments…</source>
        <translation>调整环境顺序…</translation>
    </message>
    <message>
        <source>Roll back to this release</source>
        <translation>回滚到此版本</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>键盘快捷键</translation>
    </message>
    <message>
        <source>About Leto</source>
        <translation>关于 Leto</translation>
    </message>
    <message>
        <source>Connections…</source>
        <translation>管理连接…</translation>
    </message>
    <message>
        <source>Sign in…</source>
        <translation>登录…</translation>
    </message>
    <message>
        <source>Sign out</source>
        <translation>退出登录</translation>
    </message>
    <message>
        <source>Change your password…</source>
        <translation>修改密码…</translation>
    </message>
    <message>
        <source>Proposals</source>
        <translation>申请列表</translation>
    </message>
    <message>
        <source>Administration</source>
        <translation>系统管理</translation>
    </message>
    <message>
        <source>Propose</source>
        <translation>发起申请</translation>
    </message>
    <message>
        <source>Import from Apollo…</source>
        <translation>从 Apollo 导入…</translation>
    </message>
    <message>
        <source>Mark or unmark as secret</source>
        <translation>标记或取消敏感项</translation>
    </message>
    <message>
        <source>Reveal the secret</source>
        <translation>显示敏感值</translation>
    </message>
    <message>
        <source>Validation rules…</source>
        <translation>校验规则…</translation>
    </message>
    <message>
        <source>Search everywhere</source>
        <translation>全局搜索</translation>
    </message>
    <message>
        <source>Gray change</source>
        <translation>灰度变更</translation>
    </message>
    <message>
        <source>Instances</source>
        <translation>实例列表</translation>
    </message>
    <message>
        <source>Gray release…</source>
        <translation>灰度发布…</translation>
    </message>
    <message>
        <source>Make the namespace public or private…</source>
        <translation>将命名空间设为公共或私有…</translation>
    </message>
    <message>
        <source>Override a public namespace…</source>
        <translation>覆盖公共命名空间…</translation>
    </message>
    <message>
        <source>Insert a list element</source>
        <translation>插入列表元素</translation>
    </message>
    <message>
        <source>Comment lines out or in</source>
        <translation>注释或取消注释所选行</translation>
    </message>
    <message>
        <source>Show the text beside the table</source>
        <translation>在表格旁显示文本</translation>
    </message>
    <message>
        <source>Group rows by parent</source>
        <translation>按父级分组</translation>
    </message>
    <message>
        <source>Fold or unfold</source>
        <translation>折叠或展开</translation>
    </message>
    <message>
        <source>Rules for all apps…</source>
        <translation>所有应用的规则…</translation>
    </message>
    <message>
        <source>Across apps</source>
        <translation>跨应用</translation>
    </message>
    <message>
        <source>Activity</source>
        <translation>变更动态</translation>
    </message>
    <message>
        <source>Roll back to a time…</source>
        <translation>回滚到某一时间…</translation>
    </message>
    <message>
        <source>Move in from another connection…</source>
        <translation>从其他连接迁入…</translation>
    </message>
    <message>
        <source>Files and layout…</source>
        <translation>文件与目录结构…</translation>
    </message>
</context>
<context>
    <name>QObject</name>
    <message>
        <source>just now</source>
        <translation>刚刚</translation>
    </message>
    <message>
        <source>%1 min ago</source>
        <translation>%1 分钟前</translation>
    </message>
    <message>
        <source>%1 h ago</source>
        <translation>%1 小时前</translation>
    </message>
    <message>
        <source>%1 days ago</source>
        <translation>%1 天前</translation>
    </message>
    <message>
        <source>empty</source>
        <translation>空</translation>
    </message>
    <message>
        <source>Opens Leto&apos;s window, where you edit, review and release configuration.</source>
        <translation>打开 Leto 窗口，在其中编辑、审阅和发布配置。</translation>
    </message>
    <message>
        <source>Show this help.</source>
        <translation>显示此帮助。</translation>
    </message>
    <message>
        <source>A namespace to open, such as shop/dev/application.</source>
        <translation>要打开的命名空间，例如 shop/dev/application。</translation>
    </message>
    <message>
        <source>A plan to review. It needs no store.</source>
        <translation>要审阅的计划，无需配置库。</translation>
    </message>
    <message>
        <source>A configuration centre: edit a table, read the diff, release.

Store: %1

MIT licence. Uses Qt %2 under the LGPL.</source>
        <translation>配置中心：编辑表格，查看差异，然后发布。

配置库：%1

采用 MIT 许可证。依据 LGPL 使用 Qt %2。</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>System</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>release %1</source>
        <translation>版本 %1</translation>
    </message>
    <message>
        <source>new</source>
        <translation>新建</translation>
    </message>
    <message>
        <source>the window&apos;s settings</source>
        <translation>窗口设置</translation>
    </message>
    <message>
        <source>%1 is not a regular file</source>
        <translation>%1 不是普通文件</translation>
    </message>
    <message>
        <source>%1 holds no keys, so it would delete every key of %2</source>
        <translation>%1 中没有键，导入会删除 %2 的所有键</translation>
    </message>
    <message>
        <source>Notices</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Show all %1</source>
        <translation>显示全部 %1 条</translation>
    </message>
    <message>
        <source>The file is not a draft</source>
        <translation>此文件不是草稿</translation>
    </message>
    <message>
        <source>The draft was saved by a newer Leto (format %1)</source>
        <translation>草稿由更新的 Leto 保存（格式 %1）</translation>
    </message>
    <message>
        <source>The draft is damaged</source>
        <translation>草稿已损坏</translation>
    </message>
    <message>
        <source>The draft is open already</source>
        <translation>草稿已经打开</translation>
    </message>
    <message>
        <source>Cannot remove %1: %2</source>
        <translation>无法删除 %1：%2</translation>
    </message>
    <message>
        <source>Cannot write to %1: %2</source>
        <translation>无法写入 %1：%2</translation>
    </message>
    <message>
        <source>The draft is open in another window</source>
        <translation>草稿已在另一个窗口中打开</translation>
    </message>
    <message>
        <source>The key %1 appears more than once</source>
        <translation>键 %1 重复出现</translation>
    </message>
    <message>
        <source>the API</source>
        <translation>API</translation>
    </message>
    <message>
        <source>the live feed</source>
        <translation>实时通知</translation>
    </message>
    <message>
        <source>the decoding of changes</source>
        <translation>变更解析</translation>
    </message>
    <message>
        <source>The server is starting or shutting down</source>
        <translation>服务器正在启动或关闭</translation>
    </message>
    <message>
        <source>The server has no such path</source>
        <translation>服务器没有此路径</translation>
    </message>
    <message>
        <source>This path takes only %1</source>
        <translation>此路径只接受 %1</translation>
    </message>
    <message>
        <source>Write the server as https://HOST:PORT, with no user, password or query</source>
        <translation>服务器地址应写成 https://HOST:PORT，不能带用户名、密码或查询参数</translation>
    </message>
    <message>
        <source>Your password or token would be sent to %1 unencrypted. Use https://, or allow plain HTTP for this connection</source>
        <translation>你的凭据将以明文发往 %1。请改用 https://，或为此连接允许明文 HTTP</translation>
    </message>
    <message>
        <source>%1 holds no PEM certificate</source>
        <translation>%1 中没有 PEM 证书</translation>
    </message>
    <message>
        <source>the connection to %1</source>
        <translation>与 %1 的连接</translation>
    </message>
    <message>
        <source>Leto is shutting down</source>
        <translation>Leto 正在关闭</translation>
    </message>
    <message>
        <source>no answer came in time</source>
        <translation>等待响应超时</translation>
    </message>
    <message>
        <source>a reply is still being read</source>
        <translation>仍在读取响应</translation>
    </message>
    <message>
        <source>%1 is not a Leto server, or its reply is damaged: %2</source>
        <translation>%1 的响应不像是 Leto 服务器：%2</translation>
    </message>
    <message>
        <source>%1. The change may or may not have been applied; sending it again is safe</source>
        <translation>%1。无法确定变更是否已生效，可以放心重发</translation>
    </message>
    <message>
        <source>%1. The request may or may not have been carried out</source>
        <translation>%1。无法确定请求是否已执行</translation>
    </message>
    <message>
        <source>Cannot trust %1: %2</source>
        <translation>无法信任 %1：%2</translation>
    </message>
    <message>
        <source>Cannot reach %1: %2</source>
        <translation>无法连接 %1：%2</translation>
    </message>
    <message>
        <source>%1 is not a Leto server, or is not working: HTTP status %2</source>
        <translation>%1 的响应不像是 Leto 服务器：HTTP 状态码 %2</translation>
    </message>
    <message>
        <source>missing</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>(empty)</source>
        <translation>（空）</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>键</translation>
    </message>
    <message>
        <source>(does not exist)</source>
        <translation>（不存在）</translation>
    </message>
    <message>
        <source>meant to differ</source>
        <translation>预期差异</translation>
    </message>
    <message>
        <source>meant to differ: %1</source>
        <translation>预期差异：%1</translation>
    </message>
    <message>
        <source>Different: %1, missing: %2, meant to differ: %3, same: %4</source>
        <translation>不同 %1 项，缺失 %2 项，预期差异 %3 项，相同 %4 项</translation>
    </message>
    <message>
        <source>%1 differs in the very lines that release %2 changed. Promote the whole document, or edit it there.</source>
        <translation>版本 %2 修改的那些行在 %1 中内容不同。请同步整个文档，或直接在那里编辑。</translation>
    </message>
    <message>
        <source>Promote release %1 of %2</source>
        <translation>同步 %2 的版本 %1</translation>
    </message>
    <message>
        <source>Promote from %1</source>
        <translation>从 %1 同步</translation>
    </message>
    <message>
        <source>%1 is both the source and a target</source>
        <translation>%1 既是来源又是目标</translation>
    </message>
    <message>
        <source>%1 is a target twice</source>
        <translation>目标 %1 重复</translation>
    </message>
    <message>
        <source>%1 and %2 hold different kinds of content</source>
        <translation>%1 与 %2 的内容种类不同</translation>
    </message>
    <message>
        <source>There is nothing to promote: choose a source and a target</source>
        <translation>没有可同步的内容：请选择来源和目标</translation>
    </message>
    <message>
        <source>The release did not change the key %1</source>
        <translation>该版本没有修改键 %1</translation>
    </message>
    <message>
        <source>Neither the source nor a target has the key %1</source>
        <translation>来源和目标中都没有键 %1</translation>
    </message>
    <message>
        <source>%1 is not an environment: write APP/ENV</source>
        <translation>%1 不是环境：应写成“应用/环境”</translation>
    </message>
    <message>
        <source>There is no namespace in %1</source>
        <translation>%1 中没有命名空间</translation>
    </message>
    <message>
        <source>The text is larger than the limit of %1 MiB</source>
        <translation>文本超过 %1 MiB 的上限</translation>
    </message>
    <message>
        <source>Backslashes were read as escapes, as in a properties file</source>
        <translation>反斜杠已按 properties 文件的规则作为转义符读取</translation>
    </message>
    <message>
        <source>moved to the top</source>
        <translation>移到最前</translation>
    </message>
    <message>
        <source>placed first</source>
        <translation>放在最前</translation>
    </message>
    <message>
        <source>moved after %1</source>
        <translation>移到 %1 之后</translation>
    </message>
    <message>
        <source>placed after %1</source>
        <translation>放在 %1 之后</translation>
    </message>
    <message>
        <source>This creates the namespace.</source>
        <translation>将创建此命名空间。</translation>
    </message>
    <message>
        <source>This deletes the whole namespace and its %1 key.</source>
        <translation>将删除整个命名空间（共 %1 个键）。</translation>
    </message>
    <message>
        <source>This deletes the whole namespace and its %1 keys.</source>
        <translation>将删除整个命名空间（共 %1 个键）。</translation>
    </message>
    <message>
        <source>This restores the deleted namespace.</source>
        <translation>将恢复这个已删除的命名空间。</translation>
    </message>
    <message>
        <source>This deletes %1 of the namespace&apos;s %2 keys.</source>
        <translation>将删除此命名空间 %2 个键中的 %1 个。</translation>
    </message>
    <message>
        <source>This releases the namespace with no keys.</source>
        <translation>将发布没有任何键的命名空间。</translation>
    </message>
    <message>
        <source>The entities expand too far</source>
        <translation>实体展开后过大</translation>
    </message>
    <message>
        <source>The XML is not valid: %1</source>
        <translation>XML 无效：%1</translation>
    </message>
    <message>
        <source>There are more entities than the limit of %1</source>
        <translation>实体数量超过 %1 个的上限</translation>
    </message>
    <message>
        <source>The encoding %1 is unknown. Common ones are %2</source>
        <translation>未知的编码 %1。常用编码有 %2</translation>
    </message>
    <message>
        <source>The text is not valid %1. Save the file as UTF-8, or name its encoding</source>
        <translation>文本不是有效的 %1。请将文件另存为 UTF-8，或指定它的编码</translation>
    </message>
    <message>
        <source>There is a NUL character. If the file is text in UTF-16, name that encoding</source>
        <translation>含有 NUL 字符。如果文件是 UTF-16 文本，请指定该编码</translation>
    </message>
    <message>
        <source>The file %1</source>
        <translation>文件%1</translation>
    </message>
    <message>
        <source>%1 is not KEY=value with a key of ASCII letters, digits, &quot;_&quot;, &quot;.&quot; and &quot;-&quot;</source>
        <translation>%1 不是 KEY=value 形式，或键中含有英文字母、数字、“_”、“.”和“-”以外的字符</translation>
    </message>
    <message>
        <source>The quotation mark does not enclose the value of %1, so it was kept</source>
        <translation>引号没有括住 %1 的整个值，因此予以保留</translation>
    </message>
    <message>
        <source>The key %1 cannot be a shell variable, whose name has only ASCII letters, digits and &quot;_&quot; and does not start with a digit</source>
        <translation>键 %1 不能用作 shell 变量：变量名只能包含英文字母、数字和“_”，且不能以数字开头</translation>
    </message>
    <message>
        <source>The value of %1 cannot be quoted so that dotenv and a shell read it alike. The format &quot;shell&quot; holds any value</source>
        <translation>无论怎样加引号，dotenv 和 shell 对 %1 的值都会有不同的解读。“shell”格式可以保存任意值</translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation>无法写入 %1：%2</translation>
    </message>
    <message>
        <source>Cannot read %1: %2</source>
        <translation>无法读取 %1：%2</translation>
    </message>
    <message>
        <source>%1 is larger than the limit of %2 MiB</source>
        <translation>%1 超过 %2 MiB 的上限</translation>
    </message>
    <message>
        <source>standard input</source>
        <translation>标准输入</translation>
    </message>
    <message>
        <source>In an app&apos;s folder, a file belongs in the folder of its environment</source>
        <translation>在应用的文件夹中，文件应放在所属环境的子文件夹里</translation>
    </message>
    <message>
        <source>Cannot read the folder %1</source>
        <translation>无法读取文件夹 %1</translation>
    </message>
    <message>
        <source>%1 was left out: it is hidden</source>
        <translation>已跳过 %1：它是隐藏的</translation>
    </message>
    <message>
        <source>%1 was left out: it is not a regular file</source>
        <translation>已跳过 %1：它不是普通文件</translation>
    </message>
    <message>
        <source>This would be a new document beside the namespace %1. To read it as that namespace&apos;s keys, rename it to %2; to keep it as a document, create %3 first</source>
        <translation>这会在命名空间 %1 之外新建一个文档。要读作该命名空间的键，请将它改名为 %2；要作为文档保留，请先创建 %3</translation>
    </message>
    <message>
        <source>%1 was left out: unknown file type</source>
        <translation>已跳过 %1：无法从文件名判断格式</translation>
    </message>
    <message>
        <source>%1 and %2 are both files for %3</source>
        <translation>%1 和 %2 都是 %3 的文件</translation>
    </message>
    <message>
        <source>The files are larger than the limit of %1 MiB</source>
        <translation>这些文件超过 %1 MiB 的上限</translation>
    </message>
    <message>
        <source>The file %1 would not be read back as %2. Export that namespace by itself</source>
        <translation>文件 %1 再导入时不会被读作 %2。请单独导出该命名空间</translation>
    </message>
    <message>
        <source>Cannot create the folder %1</source>
        <translation>无法创建文件夹 %1</translation>
    </message>
    <message>
        <source>%1 is not part of this export, and applying the folder would include it</source>
        <translation>%1 不属于本次导出，但应用此文件夹时会包含它</translation>
    </message>
    <message>
        <source>The text is JSON, not properties</source>
        <translation>文本是 JSON，不是 properties</translation>
    </message>
    <message>
        <source>The text is XML or HTML, not properties</source>
        <translation>文本是 XML 或 HTML，不是 properties</translation>
    </message>
    <message>
        <source>The key %1 holds an invisible character or a no-break space, which was kept</source>
        <translation>键 %1 含有不可见字符或不换行空格，已原样保留</translation>
    </message>
    <message>
        <source>In properties, quotation marks such as those around the value of %1 are part of it</source>
        <translation>在 properties 中引号是值的一部分，%1 的值两侧的引号也是如此</translation>
    </message>
    <message>
        <source>The format %1 is unknown. The formats are %2</source>
        <translation>未知的格式 %1。可用的格式有 %2</translation>
    </message>
    <message>
        <source>The file is larger than the limit of %1 MiB</source>
        <translation>文件超过 %1 MiB 的上限</translation>
    </message>
    <message>
        <source>The file is an archive or a workbook, not text. Unpack it, or save it as CSV</source>
        <translation>此文件是压缩包或工作簿，不是文本。请先解压，或另存为 CSV</translation>
    </message>
    <message>
        <source>Key %1: %2</source>
        <translation>键 %1：%2</translation>
    </message>
    <message>
        <source>This is an export from Apollo&apos;s portal: a JSON list of items, whatever its name says. Copy the namespace&apos;s text from the portal instead</source>
        <translation>这是从 Apollo Portal 导出的文件：不论文件名如何，其内容都是配置项的 JSON 列表。请改为从 Portal 复制命名空间的文本</translation>
    </message>
    <message>
        <source>An escape gives half of a surrogate pair</source>
        <translation>转义序列只给出了代理对的一半</translation>
    </message>
    <message>
        <source>The JSON ends too early</source>
        <translation>JSON 提前结束</translation>
    </message>
    <message>
        <source>The JSON is not valid at %1</source>
        <translation>JSON 在 %1 处无效</translation>
    </message>
    <message>
        <source>%1 follows the end of the JSON</source>
        <translation>JSON 结束后还有 %1</translation>
    </message>
    <message>
        <source>Line %1, column %2: %3</source>
        <translation>第 %1 行第 %2 列：%3</translation>
    </message>
    <message>
        <source>A document namespace takes the document&apos;s own text, or a file whose only key is &quot;content&quot;</source>
        <translation>文档型命名空间只接受文档原文，或只含“content”一个键的文件</translation>
    </message>
    <message>
        <source>%1 does not look like properties. Name the format</source>
        <translation>%1 看起来不是 properties，请指定格式</translation>
    </message>
    <message>
        <source>The plan is larger than the limit of %1 MiB</source>
        <translation>计划超过 %1 MiB 的上限</translation>
    </message>
    <message>
        <source>The plan %1</source>
        <translation>计划%1</translation>
    </message>
    <message>
        <source>%1 must be a string</source>
        <translation>%1 必须是字符串</translation>
    </message>
    <message>
        <source>%1 must be a whole number, not negative</source>
        <translation>%1 必须是非负整数</translation>
    </message>
    <message>
        <source>%1 must be true or false</source>
        <translation>%1 必须是 true 或 false</translation>
    </message>
    <message>
        <source>%1 must be an array</source>
        <translation>%1 必须是数组</translation>
    </message>
    <message>
        <source>%1 must be an object</source>
        <translation>%1 必须是对象</translation>
    </message>
    <message>
        <source>A plan has no member %1 here</source>
        <translation>计划在此处不应有成员 %1</translation>
    </message>
    <message>
        <source>The member %1 appears twice</source>
        <translation>成员 %1 出现了两次</translation>
    </message>
    <message>
        <source>A plan has an object here</source>
        <translation>计划在此处应是一个对象</translation>
    </message>
    <message>
        <source>There are more namespaces than the limit of %1</source>
        <translation>命名空间数量超过 %1 个的上限</translation>
    </message>
    <message>
        <source>There are more entries than the limit of %1</source>
        <translation>变更项数量超过 %1 个的上限</translation>
    </message>
    <message>
        <source>The member %1 is missing</source>
        <translation>缺少成员 %1</translation>
    </message>
    <message>
        <source>The entry for %1 does not fit its action: a create has &quot;wanted&quot;, a delete has &quot;base&quot;, and an update has both</source>
        <translation>%1 的变更项与其操作不符：新增应有“wanted”，删除应有“base”，修改应两者都有</translation>
    </message>
    <message>
        <source>%1 is not a plan version</source>
        <translation>%1 不是有效的计划格式号</translation>
    </message>
    <message>
        <source>%1 cannot be %2</source>
        <translation>%1 不能是 %2</translation>
    </message>
    <message>
        <source>The plan has version %1, from a newer Leto. This one reads up to version %2</source>
        <translation>此计划来自更新的 Leto，格式号为 %1；当前程序最高支持 %2</translation>
    </message>
    <message>
        <source>This is not a plan</source>
        <translation>这不是计划文件</translation>
    </message>
    <message>
        <source>Key %1 has a malformed escape: \u needs four hexadecimal digits. For a backslash, write \\</source>
        <translation>键 %1 的转义有误：\u 后面需要四位十六进制数字。反斜杠本身请写成 \\</translation>
    </message>
    <message>
        <source>… %1 unchanged lines</source>
        <translation>… %1 行未修改</translation>
    </message>
    <message>
        <source>type:</source>
        <translation>类型：</translation>
    </message>
    <message>
        <source>comment:</source>
        <translation>备注：</translation>
    </message>
    <message>
        <source>renamed from:</source>
        <translation>原名：</translation>
    </message>
    <message>
        <source>note:</source>
        <translation>说明：</translation>
    </message>
    <message>
        <source>Author</source>
        <translation>作者</translation>
    </message>
    <message>
        <source>Fingerprint</source>
        <translation>指纹</translation>
    </message>
    <message>
        <source>Entries</source>
        <translation>变更项</translation>
    </message>
    <message>
        <source>The row has more cells than the limit of %1</source>
        <translation>此行的单元格数量超过 %1 个的上限</translation>
    </message>
    <message>
        <source>A cell starts with a quotation mark but does not end with one. Close it, and double each quotation mark inside it</source>
        <translation>有单元格以引号开头，却没有以引号结尾。请补上结尾的引号，并把其中的每个引号写成两个</translation>
    </message>
    <message>
        <source>There are more keys than the limit of %1</source>
        <translation>键的数量超过 %1 个的上限</translation>
    </message>
    <message>
        <source>The nesting is deeper than the limit of %1</source>
        <translation>嵌套超过 %1 层的上限</translation>
    </message>
    <message>
        <source>The items are larger than the limit of %1 MiB</source>
        <translation>配置项总大小超过 %1 MiB 的上限</translation>
    </message>
    <message>
        <source>Two paths flatten to the key %1; the other is on line %2</source>
        <translation>两条路径展开后都是键 %1，另一条在第 %2 行</translation>
    </message>
    <message>
        <source>The key %1 is on lines %2 and %3; the last value counts</source>
        <translation>键 %1 同时出现在第 %2 行和第 %3 行，以最后的值为准</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 项</translation>
    </message>
    <message>
        <source>Line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>%1 was taken as a heading and left out</source>
        <translation>%1 被视为标题，已跳过</translation>
    </message>
    <message>
        <source>This row is above the header on line %1. Remove it, or move it below</source>
        <translation>此行位于第 %1 行的表头之上。请删除它，或把它移到表头下方</translation>
    </message>
    <message>
        <source>The column %1 means the same as an earlier one. Rename or remove one</source>
        <translation>列 %1 与前面的某一列含义相同。请重命名或删除其中一列</translation>
    </message>
    <message>
        <source>The column %1 was left out</source>
        <translation>已跳过列 %1</translation>
    </message>
    <message>
        <source>This row has more cells than the first; its value is only %1</source>
        <translation>此行的单元格比第一行多，它的值只取 %1</translation>
    </message>
    <message>
        <source>It is not clear whether this row is an item or a heading. Start the table with a header that names the columns &quot;key&quot; and &quot;value&quot;</source>
        <translation>无法判断此行是配置项还是表头。请在表格开头加一行表头，列名为“key”和“value”</translation>
    </message>
    <message>
        <source>There is no header, so the columns were read as key, value, comment, type</source>
        <translation>没有表头，各列已依次读作键、值、备注、类型</translation>
    </message>
    <message>
        <source>The cell %1 is in no column. If it is part of a value, put that value in quotation marks</source>
        <translation>单元格 %1 不属于任何一列。如果它是值的一部分，请给该值加上引号</translation>
    </message>
    <message>
        <source>The row %1 has no cell for a value</source>
        <translation>行 %1 缺少值的单元格</translation>
    </message>
    <message>
        <source>%1 is not a type: write string, number, boolean or json</source>
        <translation>%1 不是类型：请填写 string、number、boolean 或 json</translation>
    </message>
    <message>
        <source>The spaces around %1 were kept</source>
        <translation>%1 两侧的空格已保留</translation>
    </message>
    <message>
        <source>A list or a map cannot be a key. If it is text, such as {{name}}, put it in quotation marks</source>
        <translation>列表或映射不能作为键。如果它是 {{name}} 这样的文本，请加上引号</translation>
    </message>
    <message>
        <source>&quot;&lt;&lt;&quot; can merge only maps</source>
        <translation>“&lt;&lt;”只能合并映射</translation>
    </message>
    <message>
        <source>The document expands to more values than the limit of %1</source>
        <translation>文档展开后，值的数量超过 %1 个的上限</translation>
    </message>
    <message>
        <source>The document expands to more than the limit of %1 MiB</source>
        <translation>文档展开后超过 %1 MiB 的上限</translation>
    </message>
    <message>
        <source>The file holds a list, not keys with values</source>
        <translation>文件内容是列表，不是键值对</translation>
    </message>
    <message>
        <source>The file holds the single value %1, not keys with values</source>
        <translation>文件内容是单个值 %1，不是键值对</translation>
    </message>
    <message>
        <source>Tags such as %1 are not part of the values</source>
        <translation>%1 这类标签不属于值的内容</translation>
    </message>
    <message>
        <source>The key %1 is in this map twice</source>
        <translation>键 %1 在此映射中出现了两次</translation>
    </message>
    <message>
        <source>The alias *%1 refers to no finished anchor above it</source>
        <translation>别名 *%1 之前没有对应的完整锚点</translation>
    </message>
    <message>
        <source>The tag directives are longer than the limit of %1 bytes</source>
        <translation>标签指令超过 %1 字节的上限</translation>
    </message>
    <message>
        <source>The YAML is not valid: %1</source>
        <translation>YAML 无效：%1</translation>
    </message>
    <message>
        <source>YAML is indented with spaces, not tabs</source>
        <translation>YAML 须用空格缩进，不能用制表符</translation>
    </message>
    <message>
        <source>%1 (%2 from line %3)</source>
        <translation>%1（%2，从第 %3 行起）</translation>
    </message>
    <message>
        <source>Shutdown ran past its deadline in: %1</source>
        <translation>关闭超时，仍未结束的是：%1</translation>
    </message>
    <message>
        <source>Shutdown failed in %1</source>
        <translation>关闭时出错：%1</translation>
    </message>
    <message>
        <source>%1 has too many parts: write APP/ENV/CLUSTER/NAMESPACE</source>
        <translation>%1 的层级太多：应写成“应用/环境/集群/命名空间”</translation>
    </message>
    <message>
        <source>a name cannot be empty</source>
        <translation>名称不能为空</translation>
    </message>
    <message>
        <source>%1 cannot be a name</source>
        <translation>%1 不能用作名称</translation>
    </message>
    <message>
        <source>the name %1 may hold only A-Z, a-z, 0-9, _, . and -</source>
        <translation>名称 %1 只能包含 A-Z、a-z、0-9、_、. 和 -</translation>
    </message>
    <message>
        <source>a name may have at most %1 characters</source>
        <translation>名称最多 %1 个字符</translation>
    </message>
    <message>
        <source>%1 is not an address: write APP/ENV, APP/ENV/NAMESPACE or APP/ENV/CLUSTER/NAMESPACE</source>
        <translation>%1 不是地址：应写成“应用/环境”、“应用/环境/命名空间”或“应用/环境/集群/命名空间”</translation>
    </message>
    <message>
        <source>%1 is deleted; it can be restored</source>
        <translation>%1 已删除，可以恢复</translation>
    </message>
    <message>
        <source>%1 does not have the role view on %2</source>
        <translation>%1 在 %2 上没有“查看”角色</translation>
    </message>
    <message>
        <source>There is no namespace %1: the app %2 is unknown</source>
        <translation>命名空间 %1 不存在：没有应用 %2</translation>
    </message>
    <message>
        <source>There is no namespace %1: %2 has no environment %3</source>
        <translation>命名空间 %1 不存在：%2 没有环境 %3</translation>
    </message>
    <message>
        <source>There is no namespace %1</source>
        <translation>命名空间 %1 不存在</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 项</translation>
    </message>
    <message>
        <source>create %1</source>
        <translation>创建 %1</translation>
    </message>
    <message>
        <source>restore %1</source>
        <translation>恢复 %1</translation>
    </message>
    <message>
        <source>delete %1</source>
        <translation>删除 %1</translation>
    </message>
    <message>
        <source>add %1</source>
        <translation>新增 %1</translation>
    </message>
    <message>
        <source>change %1</source>
        <translation>修改 %1</translation>
    </message>
    <message>
        <source>move %1</source>
        <translation>移动 %1</translation>
    </message>
    <message>
        <source>Empty release</source>
        <translation>空版本</translation>
    </message>
    <message>
        <source>The changes disagree about the namespace %1</source>
        <translation>这些变更对命名空间 %1 的处理互相矛盾</translation>
    </message>
    <message>
        <source>%1: the changes disagree about the key %2</source>
        <translation>%1：这些变更对键 %2 的处理互相矛盾</translation>
    </message>
    <message>
        <source>There is no namespace at %1</source>
        <translation>%1 下没有命名空间</translation>
    </message>
    <message>
        <source>There is no deleted namespace at %1 whose address is free</source>
        <translation>%1 下没有地址未被占用的已删除命名空间</translation>
    </message>
    <message>
        <source>Roll back to release %1</source>
        <translation>回滚到版本 %1</translation>
    </message>
    <message>
        <source>Deleting or restoring %1 cannot be moved to another store</source>
        <translation>删除或恢复 %1 的操作不能转到另一个配置库</translation>
    </message>
    <message>
        <source>The changes were made against different stores</source>
        <translation>这些变更基于不同的配置库</translation>
    </message>
    <message>
        <source>is not valid UTF-8 text</source>
        <translation>不是有效的 UTF-8 文本</translation>
    </message>
    <message>
        <source>holds a NUL character</source>
        <translation>含有 NUL 字符</translation>
    </message>
    <message>
        <source>The value is nested more than %1 deep</source>
        <translation>值的嵌套超过 %1 层</translation>
    </message>
    <message>
        <source>The value is not valid JSON at character %1</source>
        <translation>值不是有效的 JSON，第 %1 个字符有误</translation>
    </message>
    <message>
        <source>An entry has neither a base nor a wanted state</source>
        <translation>有一个变更项既没有原始内容，也没有目标内容</translation>
    </message>
    <message>
        <source>The entry for %1 has the base of another key</source>
        <translation>%1 的变更项带有另一个键的原始内容</translation>
    </message>
    <message>
        <source>The entry for %1 has a base, but the namespace is new</source>
        <translation>%1 的变更项带有原始内容，但命名空间是新建的</translation>
    </message>
    <message>
        <source>The entry for %1 has an invalid place</source>
        <translation>%1 的变更项位置无效</translation>
    </message>
    <message>
        <source>The entry for %1 is renamed from an invalid key</source>
        <translation>%1 的变更项由无效的键重命名而来</translation>
    </message>
    <message>
        <source>Leave &quot;.properties&quot; out of the name: clients drop that suffix</source>
        <translation>名称中请去掉“.properties”：客户端会省略这个后缀</translation>
    </message>
    <message>
        <source>A namespace that is to be created cannot have an id yet</source>
        <translation>待创建的命名空间不能已有 ID</translation>
    </message>
    <message>
        <source>A change cannot both delete a namespace and edit it</source>
        <translation>一次变更不能既删除又编辑同一个命名空间</translation>
    </message>
    <message>
        <source>The change is larger than the limit of %1 MiB</source>
        <translation>变更超过 %1 MiB 的上限</translation>
    </message>
    <message>
        <source>The key is empty</source>
        <translation>键不能为空</translation>
    </message>
    <message>
        <source>The key %1</source>
        <translation>键%1</translation>
    </message>
    <message>
        <source>The key is longer than the limit of %1 characters</source>
        <translation>键超过 %1 个字符的上限</translation>
    </message>
    <message>
        <source>The value is larger than the limit of %1 MiB</source>
        <translation>值超过 %1 MiB 的上限</translation>
    </message>
    <message>
        <source>The value %1</source>
        <translation>值%1</translation>
    </message>
    <message>
        <source>%1 is not a number</source>
        <translation>%1 不是数字</translation>
    </message>
    <message>
        <source>%1 is not a boolean: write true or false</source>
        <translation>%1 不是布尔值：请填写 true 或 false</translation>
    </message>
    <message>
        <source>The comment is larger than the limit of %1 MiB</source>
        <translation>备注超过 %1 MiB 的上限</translation>
    </message>
    <message>
        <source>The comment %1</source>
        <translation>备注%1</translation>
    </message>
    <message>
        <source>Key %1</source>
        <translation>键 %1</translation>
    </message>
    <message>
        <source>%1 is longer than the limit of %2 characters</source>
        <translation>%1超过 %2 个字符的上限</translation>
    </message>
    <message>
        <source>The id of the change</source>
        <translation>变更的 ID</translation>
    </message>
    <message>
        <source>The title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>The author</source>
        <translation>作者</translation>
    </message>
    <message>
        <source>The change names no namespace</source>
        <translation>变更没有指定任何命名空间</translation>
    </message>
    <message>
        <source>The change names %1 more than once</source>
        <translation>变更多次指定了 %1</translation>
    </message>
    <message>
        <source>There is no user %1</source>
        <translation>用户 %1 不存在</translation>
    </message>
    <message>
        <source>The user %1 exists already</source>
        <translation>用户 %1 已存在</translation>
    </message>
    <message>
        <source>%1 has no grant of %2 on %3</source>
        <translation>%1 没有被授予 %3 上的 %2 角色</translation>
    </message>
    <message>
        <source>Sign in first, or give a token</source>
        <translation>此操作需要凭据：请登录或提供令牌</translation>
    </message>
    <message>
        <source>The token is unknown, expired or revoked, or its user is disabled</source>
        <translation>令牌不存在、已过期或已吊销，或其用户已被禁用</translation>
    </message>
    <message>
        <source>%1 does not have the role %2 on %3</source>
        <translation>%1 在 %3 上没有 %2 角色</translation>
    </message>
    <message>
        <source>%1 exists already</source>
        <translation>%1 已存在</translation>
    </message>
    <message>
        <source>This store does not have the %1 that the change was made against</source>
        <translation>此配置库中没有该变更所基于的那个 %1</translation>
    </message>
    <message>
        <source>%1 has been deleted since the change was made</source>
        <translation>%1 在此变更生成后已被删除</translation>
    </message>
    <message>
        <source>%1 is not deleted: it has moved on from release %2 to %3</source>
        <translation>未删除 %1：它已从版本 %2 更新到版本 %3</translation>
    </message>
    <message>
        <source>%1 cannot be restored: another namespace has its address</source>
        <translation>无法恢复 %1：它的地址已被另一个命名空间占用</translation>
    </message>
    <message>
        <source>The namespace would pass the limit of %1 items</source>
        <translation>命名空间将超过 %1 个配置项的上限</translation>
    </message>
    <message>
        <source>The namespace would pass the limit of %1 MiB</source>
        <translation>命名空间将超过 %1 MiB 的上限</translation>
    </message>
    <message>
        <source>The change was made against another store. Retarget it to submit it to this one</source>
        <translation>此变更基于另一个配置库。重新指向后才能提交到这里</translation>
    </message>
    <message>
        <source>the store %1</source>
        <translation>配置库 %1</translation>
    </message>
    <message>
        <source>the wait for the store&apos;s lock</source>
        <translation>等待配置库的锁</translation>
    </message>
    <message>
        <source>a call is still running</source>
        <translation>仍有调用在执行</translation>
    </message>
    <message>
        <source>The password %1</source>
        <translation>密码%1</translation>
    </message>
    <message>
        <source>A password must have %1 to %2 characters</source>
        <translation>密码长度须为 %1 到 %2 个字符</translation>
    </message>
    <message>
        <source>There is not enough memory to hash a password</source>
        <translation>内存不足，无法计算密码哈希</translation>
    </message>
    <message>
        <source>The user name or the password is wrong</source>
        <translation>用户名或密码错误</translation>
    </message>
    <message>
        <source>An admin must set the first password of %1</source>
        <translation>%1 的初始密码须由管理员设置</translation>
    </message>
    <message>
        <source>The current password is wrong</source>
        <translation>当前密码错误</translation>
    </message>
    <message>
        <source>Too many wrong passwords. Try again in %1 s</source>
        <translation>密码错误次数过多，请在 %1 秒后重试</translation>
    </message>
    <message>
        <source>Too many people are signing in. Try again in a moment</source>
        <translation>正在登录的人太多，请稍后重试</translation>
    </message>
    <message>
        <source>There is no proposal %1 that %2 may view</source>
        <translation>申请 %1 不存在，或 %2 无权查看</translation>
    </message>
    <message>
        <source>The store is damaged at proposal %1</source>
        <translation>配置库中的申请 %1 已损坏</translation>
    </message>
    <message>
        <source>Proposal %1 is no longer open: it is %2</source>
        <translation>申请 %1 已经结束，状态为 %2</translation>
    </message>
    <message>
        <source>Give the fingerprint of the proposal as you read it</source>
        <translation>请提供你所查看的那份申请的指纹</translation>
    </message>
    <message>
        <source>Proposal %1 has changed since you read it</source>
        <translation>申请 %1 在你查看后已有改动</translation>
    </message>
    <message>
        <source>Only its author, %1, can revise or withdraw proposal %2</source>
        <translation>只有作者 %1 才能修订或撤回申请 %2</translation>
    </message>
    <message>
        <source>The comment is empty</source>
        <translation>评论不能为空</translation>
    </message>
    <message>
        <source>A review can comment, approve, reject or withdraw</source>
        <translation>审批操作只能是评论、批准、驳回或撤回</translation>
    </message>
    <message>
        <source>Proposal %1 has this change&apos;s id and other content. Revise it, or give this change a new id</source>
        <translation>申请 %1 与此变更的 ID 相同，但内容不同。请修订该申请，或为此变更换一个 ID</translation>
    </message>
    <message>
        <source>A revision cannot leave out %1: withdraw the proposal and make another</source>
        <translation>修订时不能去掉 %1：请撤回申请后重新发起</translation>
    </message>
    <message>
        <source>The comment</source>
        <translation>评论</translation>
    </message>
    <message>
        <source>There is no namespace with the id %1</source>
        <translation>没有 ID 为 %1 的命名空间</translation>
    </message>
    <message>
        <source>%1 may not view the namespace with the id %2</source>
        <translation>%1 无权查看 ID 为 %2 的命名空间</translation>
    </message>
    <message>
        <source>%1 has no release yet</source>
        <translation>%1 尚未发布</translation>
    </message>
    <message>
        <source>%1 has no release %2: its releases are 1 to %3</source>
        <translation>%1 没有版本 %2：现有版本为 1 到 %3</translation>
    </message>
    <message>
        <source>The reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>The app %1 has no namespace %2</source>
        <translation>应用 %1 没有命名空间 %2</translation>
    </message>
    <message>
        <source>The environment %1 is listed twice</source>
        <translation>环境 %1 重复</translation>
    </message>
    <message>
        <source>Approval is set for an environment: write APP/ENV or */ENV, not %1</source>
        <translation>审批按环境设置：应写成“应用/环境”或“*/环境”，而不是 %1</translation>
    </message>
    <message>
        <source>%1 requires approval through the rule for %2: remove that rule</source>
        <translation>%1 需要审批是因为 %2 的规则：请取消那条规则</translation>
    </message>
    <message>
        <source>A change with the id %1 has been submitted with other content. Give this one a new id</source>
        <translation>ID 为 %1 的变更已提交过，且内容不同。请为此变更换一个 ID</translation>
    </message>
    <message>
        <source>%1/%2 requires approval by another person: propose the change</source>
        <translation>%1/%2 需要他人审批：请为此变更发起申请</translation>
    </message>
    <message>
        <source>This change has been released already</source>
        <translation>此变更已经发布</translation>
    </message>
    <message>
        <source>There is nothing to propose: the change has no effect</source>
        <translation>此变更不会产生任何效果，无需申请</translation>
    </message>
    <message>
        <source>The name of the token</source>
        <translation>令牌名称</translation>
    </message>
    <message>
        <source>The lifetime of a token must be between 0 and 100 years</source>
        <translation>令牌的有效期须在 0 到 100 年之间</translation>
    </message>
    <message>
        <source>%1 has reached the limit of %2 tokens: revoke some</source>
        <translation>%1 的令牌已达 %2 个的上限：请先吊销一些</translation>
    </message>
    <message>
        <source>There is no token %1</source>
        <translation>令牌 %1 不存在</translation>
    </message>
    <message>
        <source>The store is damaged: it has lost its identity</source>
        <translation>配置库已损坏：标识丢失</translation>
    </message>
    <message>
        <source>The store is damaged at the change %1</source>
        <translation>配置库中的变更 %1 已损坏</translation>
    </message>
    <message>
        <source>Cannot use the store %1: %2</source>
        <translation>无法使用配置库 %1：%2</translation>
    </message>
    <message>
        <source>%1 is not a Leto store</source>
        <translation>%1 不是 Leto 配置库</translation>
    </message>
    <message>
        <source>The store is damaged at release %1 of %2</source>
        <translation>配置库中 %2 的版本 %1 已损坏</translation>
    </message>
    <message>
        <source>%1 was written by a newer Leto (format %2; this one reads up to %3). Upgrade to open it</source>
        <translation>%1 由更新的 Leto 写入（格式 %2，当前程序最高支持 %3）。请升级后再打开</translation>
    </message>
    <message>
        <source>Leto cannot open a %1:// target</source>
        <translation>Leto 无法打开 %1:// 形式的目标</translation>
    </message>
    <message>
        <source>Cannot create the store %1: %2</source>
        <translation>无法创建配置库 %1：%2</translation>
    </message>
    <message>
        <source>its folder does not exist</source>
        <translation>所在的文件夹不存在</translation>
    </message>
    <message>
        <source>%1 is not a Leto store: it is not a file</source>
        <translation>%1 不是 Leto 配置库：它不是文件</translation>
    </message>
    <message>
        <source>The store %1 has been moved or deleted</source>
        <translation>配置库 %1 已被移动或删除</translation>
    </message>
    <message>
        <source>The store is busy: %1 has held its lock since %2</source>
        <translation>配置库正忙：%1 自 %2 起一直持有锁</translation>
    </message>
    <message>
        <source>Cannot lock %1: %2</source>
        <translation>无法锁定 %1：%2</translation>
    </message>
    <message>
        <source>The body must be a JSON object</source>
        <translation>消息体必须是 JSON 对象</translation>
    </message>
    <message>
        <source>%1 is given twice</source>
        <translation>%1 出现了两次</translation>
    </message>
    <message>
        <source>expected %1</source>
        <translation>应为%1</translation>
    </message>
    <message>
        <source>a whole number</source>
        <translation>整数</translation>
    </message>
    <message>
        <source>The JSON is malformed at byte %1: %2</source>
        <translation>JSON 在第 %1 字节处有误：%2</translation>
    </message>
    <message>
        <source>a string</source>
        <translation>字符串</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>布尔值 true 或 false</translation>
    </message>
    <message>
        <source>a time in UTC, such as 2027-01-02T08:00:00Z</source>
        <translation>UTC 时间，例如 2027-01-02T08:00:00Z</translation>
    </message>
    <message>
        <source>a scope; write * for everything</source>
        <translation>范围；* 表示全部</translation>
    </message>
    <message>
        <source>one of %1</source>
        <translation>以下之一：%1</translation>
    </message>
    <message>
        <source>an object</source>
        <translation>对象</translation>
    </message>
    <message>
        <source>%1 is not known here</source>
        <translation>此处无法识别 %1</translation>
    </message>
    <message>
        <source>%1 is missing</source>
        <translation>缺少 %1</translation>
    </message>
    <message>
        <source>expected an array</source>
        <translation>应为数组</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%2 上的 %1</translation>
    </message>
    <message>
        <source>Meant to differ · %1 · %2</source>
        <translation>预期差异 · %1 · %2</translation>
    </message>
    <message>
        <source>Meant to differ: %1 · %2 · %3</source>
        <translation>预期差异：%1 · %2 · %3</translation>
    </message>
    <message>
        <source>Push values</source>
        <translation>推送值</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>+ added</source>
        <translation>+ 新增</translation>
    </message>
    <message>
        <source>− deleted</source>
        <translation>− 删除</translation>
    </message>
    <message>
        <source>~ value</source>
        <translation>~ 值</translation>
    </message>
    <message>
        <source>~ type</source>
        <translation>~ 类型</translation>
    </message>
    <message>
        <source>~ comment</source>
        <translation>~ 备注</translation>
    </message>
    <message>
        <source>~ moved</source>
        <translation>~ 移动</translation>
    </message>
    <message>
        <source>Local store</source>
        <translation>本地配置库</translation>
    </message>
    <message>
        <source>Released</source>
        <translation>已发布</translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation>已驳回</translation>
    </message>
    <message>
        <source>Withdrawn</source>
        <translation>已撤回</translation>
    </message>
    <message>
        <source>Approved</source>
        <translation>已批准</translation>
    </message>
    <message>
        <source>Awaiting approval</source>
        <translation>待审批</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>待处理</translation>
    </message>
    <message>
        <source>%1 commented</source>
        <translation>%1 发表了评论</translation>
    </message>
    <message>
        <source>%1 approved</source>
        <translation>%1 已批准</translation>
    </message>
    <message>
        <source>%1 rejected it</source>
        <translation>%1 已驳回</translation>
    </message>
    <message>
        <source>%1 withdrew it</source>
        <translation>%1 已撤回</translation>
    </message>
    <message>
        <source>%1 revised it</source>
        <translation>%1 已修订</translation>
    </message>
    <message>
        <source>%1 released it</source>
        <translation>%1 已发布</translation>
    </message>
    <message>
        <source>%1 released it in an emergency</source>
        <translation>%1 已紧急发布</translation>
    </message>
    <message>
        <source>The server is offline. Try again when it is back.</source>
        <translation>无法连接服务器，恢复连接后才能进行此操作。</translation>
    </message>
    <message>
        <source>Sign in first.</source>
        <translation>请先登录。</translation>
    </message>
    <message>
        <source>You do not have the %1 role on everything.</source>
        <translation>你没有全局的“%1”角色。</translation>
    </message>
    <message>
        <source>You do not have the %1 role on %2.</source>
        <translation>你在 %2 上没有“%1”角色。</translation>
    </message>
    <message>
        <source>%1/%2 requires approval by another person.</source>
        <translation>%1/%2 需要他人审批。</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言 (Language)</translation>
    </message>
    <message>
        <source>view</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>modify</source>
        <translation>修改</translation>
    </message>
    <message>
        <source>release</source>
        <translation>发布</translation>
    </message>
    <message>
        <source>admin</source>
        <translation>管理员</translation>
    </message>
    <message>
        <source>Print the version</source>
        <translation>显示 Leto 的版本号</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Copy it now. It cannot be shown again.</source>
        <translation>请立即复制，之后将无法再次查看。</translation>
    </message>
    <message>
        <source>Apollo at %1</source>
        <translation>Apollo（%1）</translation>
    </message>
    <message>
        <source>Once this is released, everyone who may view the namespace can read the value. Until then it stays masked.</source>
        <translation>发布后，有权查看此命名空间的人都能读取该值。发布前仍以掩码显示。</translation>
    </message>
    <message>
        <source>Revealed secret</source>
        <translation>敏感值明文</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Cop&amp;y</source>
        <translation>复制(&amp;Y)</translation>
    </message>
    <message>
        <source>The clipboard is emptied after %1 seconds</source>
        <translation>剪贴板将在 %1 秒后清空</translation>
    </message>
    <message>
        <source>The audit log records this. Closes in %1 s.</source>
        <translation>此操作会记入审计日志。%1 秒后关闭。</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%2 中的 %1</translation>
    </message>
    <message>
        <source>This is not a secret.</source>
        <translation>这不是敏感项。</translation>
    </message>
    <message>
        <source>The store has no key for secrets yet, and could not make one. %1</source>
        <translation>配置库还没有用于加密敏感值的主密钥，且无法生成。%1</translation>
    </message>
    <message>
        <source>A store file, a postgresql:// URL, a server or an Apollo portal. Without it: LETO_CONNECT, else the last connection.</source>
        <translation>配置库文件、postgresql:// URL、服务器或 Apollo Portal。未指定时使用 LETO_CONNECT，其次是上次的连接。</translation>
    </message>
    <message>
        <source>Scheduled</source>
        <translation>待定时发布</translation>
    </message>
    <message>
        <source>Held</source>
        <translation>已搁置</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>It will be released at %1, with the rights of %2.</source>
        <translation>将于 %1 以 %2 的权限发布。</translation>
    </message>
    <message>
        <source>%1 (gray)</source>
        <translation>%1（灰度）</translation>
    </message>
    <message>
        <source>%1 (ends gray)</source>
        <translation>%1（结束灰度）</translation>
    </message>
    <message>
        <source>%1 scheduled it</source>
        <translation>%1 设置了定时发布</translation>
    </message>
    <message>
        <source>%1 cancelled its schedule</source>
        <translation>%1 取消了定时发布</translation>
    </message>
    <message>
        <source>The release that %1 scheduled was held</source>
        <translation>%1 设置的定时发布已搁置</translation>
    </message>
    <message>
        <source>Your local time: %1, %2. In UTC that is %3.</source>
        <translation>你的本地时区：%1，%2。对应的 UTC 时间为 %3。</translation>
    </message>
    <message>
        <source>Schedule proposal %1</source>
        <translation>定时发布申请 %1</translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation>定时发布</translation>
    </message>
    <message>
        <source>Release at</source>
        <translation>发布时间</translation>
    </message>
    <message>
        <source>It is released with the rights that you have then. If it conflicts, or you have lost the right, it is held and shows why.</source>
        <translation>将以你届时的权限发布。如果申请已无法应用，或你已失去权限，发布会被搁置并注明原因。</translation>
    </message>
    <message>
        <source>Leto or letod must have this store open at that time. Otherwise it is released when one of them next opens it.</source>
        <translation>届时须有 Leto 打开此配置库，或有 letod 为它提供服务，否则会推迟到其中之一下次运行时发布。</translation>
    </message>
    <message>
        <source>The value holds the mask of a secret</source>
        <translation>值中含有敏感值的掩码</translation>
    </message>
    <message>
        <source>The document&apos;s syntax is wrong in line %1</source>
        <translation>文档第 %1 行有语法错误</translation>
    </message>
    <message>
        <source>Another key differs from %1 only by case, which this server does not tell apart</source>
        <translation>另一个键与 %1 仅大小写不同，而此服务器不区分大小写</translation>
    </message>
    <message>
        <source>the replies to applications</source>
        <translation>对应用的响应</translation>
    </message>
    <message>
        <source>The Timestamp is more than a minute away from the server&apos;s time, %1. Set the clock</source>
        <translation>Timestamp 与服务器时间 %1 相差超过一分钟。请校准时钟</translation>
    </message>
    <message>
        <source>%1 has enforced an access key, and this read is not signed with a valid one. Give the application the secret of a key, or make one with: letoctl access-key create %1</source>
        <translation>%1 已强制使用访问密钥，而此次读取没有有效的签名。请为应用配置访问密钥的 Secret，或用此命令创建一个：letoctl access-key create %1</translation>
    </message>
    <message>
        <source>This read is not signed with a valid access key. Give the application the secret that &quot;letoctl access-key create %1&quot; prints, or start letod with --allow-unsigned and a network that holds %2</source>
        <translation>此次读取未用有效的访问密钥签名。请为应用配置“letoctl access-key create %1”输出的 Secret，或在启动 letod 时用 --allow-unsigned 指定包含 %2 的网段</translation>
    </message>
    <message>
        <source>notifications must be a list such as %1</source>
        <translation>notifications 必须是列表，例如 %1</translation>
    </message>
    <message>
        <source>This URL names no environment. End the server&apos;s address with /envs/ENV, or start letod with --env ENV</source>
        <translation>此 URL 没有指定环境。请在服务器地址末尾加上 /envs/ENV，或在启动 letod 时加上 --env ENV</translation>
    </message>
    <message>
        <source>The environment</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>The cluster %1</source>
        <translation>集群%1</translation>
    </message>
    <message>
        <source>a reply is still being rendered</source>
        <translation>仍在生成响应</translation>
    </message>
    <message>
        <source>The client has heard of a release that this node cannot reach</source>
        <translation>客户端已获知某个版本，但此节点还读不到它</translation>
    </message>
    <message>
        <source>Nothing is released for %1/%2/%3/%4</source>
        <translation>%1/%2/%3/%4 没有已发布的内容</translation>
    </message>
    <message>
        <source>The namespace keeps changing while it is loaded</source>
        <translation>命名空间在加载期间不断变化</translation>
    </message>
    <message>
        <source>The server cannot serve this namespace now. Its log says why</source>
        <translation>服务器目前无法提供此命名空间，原因见服务器日志</translation>
    </message>
    <message>
        <source>The server holds too many polls</source>
        <translation>服务器上的长轮询过多</translation>
    </message>
    <message>
        <source>%1 is not a host name. Send a Host header, or start letod with --advertise URL</source>
        <translation>%1 不是主机名。请发送 Host 请求头，或在启动 letod 时加上 --advertise URL</translation>
    </message>
    <message>
        <source>Write a URL such as https://config.example.com, with no user or query</source>
        <translation>URL 应写成 https://config.example.com 的形式，不能带用户名或查询参数</translation>
    </message>
    <message>
        <source>%1 holds a character that cannot be printed</source>
        <translation>%1 含有不可打印的字符</translation>
    </message>
    <message>
        <source>%1 has a branch already</source>
        <translation>%1 已有灰度分支</translation>
    </message>
    <message>
        <source>%1 has no branch %2</source>
        <translation>%1 没有灰度分支 %2</translation>
    </message>
    <message>
        <source>Proposal %1 needs approval by another person. Repeat this call when it has that</source>
        <translation>申请 %1 需要他人审批。获批后请再次调用</translation>
    </message>
    <message>
        <source>The path names the app %1, and the body %2</source>
        <translation>路径中的应用是 %1，消息体中却是 %2</translation>
    </message>
    <message>
        <source>The format must be properties, yaml, yml, json, xml or txt, not %1</source>
        <translation>格式必须是 properties、yaml、yml、json、xml 或 txt，不能是 %1</translation>
    </message>
    <message>
        <source>%1 is the name of a document: give its suffix as the format</source>
        <translation>%1 是文档的名称：请把它的后缀指定为格式</translation>
    </message>
    <message>
        <source>There is a namespace named %1 already</source>
        <translation>已有名为 %1 的命名空间</translation>
    </message>
    <message>
        <source>There is no environment to create the app in. Start letod with --env, or create it with letoctl</source>
        <translation>没有可用于创建应用的环境。请在启动 letod 时加上 --env，或用 letoctl 创建应用</translation>
    </message>
    <message>
        <source>There is no environment %1</source>
        <translation>环境 %1 不存在</translation>
    </message>
    <message>
        <source>%1 must be a JSON object</source>
        <translation>%1 必须是 JSON 对象</translation>
    </message>
    <message>
        <source>%1 is missing or empty</source>
        <translation>%1 缺失或为空</translation>
    </message>
    <message>
        <source>%1 must be a whole number, 0 or more</source>
        <translation>%1 必须是非负整数</translation>
    </message>
    <message>
        <source>%1 must be an array of strings</source>
        <translation>%1 必须是字符串数组</translation>
    </message>
    <message>
        <source>ruleItems must be an array</source>
        <translation>ruleItems 必须是数组</translation>
    </message>
    <message>
        <source>%1 is not a key in Base64</source>
        <translation>%1 不是 Base64 编码的键</translation>
    </message>
    <message>
        <source>%1 has no key %2</source>
        <translation>%1 中没有键 %2</translation>
    </message>
    <message>
        <source>The item has no value</source>
        <translation>配置项没有值</translation>
    </message>
    <message>
        <source>The type must be 0 (string), 1 (number), 2 (boolean) or 3 (JSON)</source>
        <translation>类型必须是 0（字符串）、1（数字）、2（布尔值）或 3（JSON）</translation>
    </message>
    <message>
        <source>The size of a page must be 1 or more</source>
        <translation>每页条数至少为 1</translation>
    </message>
    <message>
        <source>%1 has the key %2 already</source>
        <translation>%1 中已有键 %2</translation>
    </message>
    <message>
        <source>The path names the key %1, and the body %2</source>
        <translation>路径中的键是 %1，消息体中却是 %2</translation>
    </message>
    <message>
        <source>Nothing was released: someone else has changed %1 since this token did. releases/latest has their values. Write or delete each of these keys again, then release</source>
        <translation>未发布任何内容：此令牌修改 %1 之后，他人也做了修改，对方的值见 releases/latest。请逐个重新写入或删除这些键，然后再发布</translation>
    </message>
    <message>
        <source>%1 is not the latest release of a namespace in %2 that %3 may view</source>
        <translation>%1 不是 %2 中 %3 有权查看的任何命名空间的最新版本</translation>
    </message>
    <message>
        <source>%1 has no earlier release to go back to</source>
        <translation>%1 没有更早的版本可供回滚</translation>
    </message>
    <message>
        <source>This token has unreleased edits in %1: release them first</source>
        <translation>此令牌在 %1 中有未发布的修改：请先发布</translation>
    </message>
    <message>
        <source>Leto stopped during the attempt</source>
        <translation>Leto 在尝试期间停止了运行</translation>
    </message>
    <message>
        <source>schedules and webhooks</source>
        <translation>定时发布和 Webhook</translation>
    </message>
    <message>
        <source>No answer in time</source>
        <translation>等待响应超时</translation>
    </message>
    <message>
        <source>the work on %1</source>
        <translation>对 %1 的操作</translation>
    </message>
    <message>
        <source>The portal does not have this namespace</source>
        <translation>Portal 中没有此命名空间</translation>
    </message>
    <message>
        <source>%1 has no release %2</source>
        <translation>%1 没有版本 %2</translation>
    </message>
    <message>
        <source>Apollo does not accept this name and password</source>
        <translation>Apollo 不接受此用户名和密码</translation>
    </message>
    <message>
        <source>%1 offers no sign-in with a password. Use an Open API token</source>
        <translation>%1 不支持密码登录。请使用 Open API 令牌</translation>
    </message>
    <message>
        <source>The session with Apollo has ended. Sign in again</source>
        <translation>Apollo 的登录会话已失效。请重新登录</translation>
    </message>
    <message>
        <source>Apollo needs a valid Open API token, or a login</source>
        <translation>Apollo 需要有效的 Open API 令牌，或使用账号登录</translation>
    </message>
    <message>
        <source>This token is still over Apollo&apos;s rate limit</source>
        <translation>此令牌持续被 Apollo 限流</translation>
    </message>
    <message>
        <source>Apollo answered %1: %2</source>
        <translation>Apollo 返回 %1：%2</translation>
    </message>
    <message>
        <source>%1 is not an Apollo portal, or is not working: HTTP status %2</source>
        <translation>%1 的响应不像是 Apollo Portal：HTTP 状态码 %2</translation>
    </message>
    <message>
        <source>Apollo releases one namespace at a time</source>
        <translation>Apollo 一次只能发布一个命名空间</translation>
    </message>
    <message>
        <source>Apollo shows its history to a login, not to an Open API token</source>
        <translation>Apollo 的发布历史须用账号登录查看，Open API 令牌无法查看</translation>
    </message>
    <message>
        <source>Apollo cannot restore a namespace, so delete it in the portal</source>
        <translation>Apollo 无法恢复命名空间，因此请在 Portal 中删除</translation>
    </message>
    <message>
        <source>Apollo cannot move a key without rewriting others</source>
        <translation>Apollo 无法在不改写其他键的情况下移动键</translation>
    </message>
    <message>
        <source>Apollo has no place to keep marks</source>
        <translation>Apollo 无法保存标记</translation>
    </message>
    <message>
        <source>Apollo&apos;s environments are set in the portal</source>
        <translation>Apollo 的环境须在 Portal 中设置</translation>
    </message>
    <message>
        <source>Apollo has no proposals. Pass a plan file around instead</source>
        <translation>Apollo 没有申请功能。请改用计划文件传阅</translation>
    </message>
    <message>
        <source>Apollo cannot release at a set time</source>
        <translation>Apollo 不支持定时发布</translation>
    </message>
    <message>
        <source>Apollo&apos;s users, permissions and audit log are in the portal</source>
        <translation>Apollo 的用户、权限和审计日志位于 Portal 中</translation>
    </message>
    <message>
        <source>Apollo&apos;s gray branches are managed in the portal</source>
        <translation>Apollo 的灰度分支须在 Portal 中管理</translation>
    </message>
    <message>
        <source>Apollo&apos;s public namespaces are created and linked in the portal</source>
        <translation>Apollo 的公共命名空间须在 Portal 中创建和关联</translation>
    </message>
    <message>
        <source>Apollo&apos;s access keys are managed in the portal</source>
        <translation>Apollo 的访问密钥须在 Portal 中管理</translation>
    </message>
    <message>
        <source>Apollo&apos;s instances are listed in the portal</source>
        <translation>Apollo 的实例列表须在 Portal 中查看</translation>
    </message>
    <message>
        <source>Apollo keeps every value in plain text, so it cannot hold a secret</source>
        <translation>Apollo 以明文保存所有值，无法存放敏感项</translation>
    </message>
    <message>
        <source>Apollo has no place to keep rules</source>
        <translation>Apollo 无法保存规则</translation>
    </message>
    <message>
        <source>Apollo&apos;s webhooks are set in the portal</source>
        <translation>Apollo 的 Webhook 须在 Portal 中设置</translation>
    </message>
    <message>
        <source>Apollo is backed up and checked through its database</source>
        <translation>Apollo 须通过其数据库进行备份和检查</translation>
    </message>
    <message>
        <source>Apollo&apos;s Open API cannot name this key, so changing or deleting it takes a login</source>
        <translation>Apollo 的 Open API 无法指定此键，须用账号登录才能修改或删除它</translation>
    </message>
    <message>
        <source>Apollo takes the keys %1 and %2 to be the same</source>
        <translation>Apollo 把 %1 和 %2 视为同一个键</translation>
    </message>
    <message>
        <source>It exists already</source>
        <translation>已存在</translation>
    </message>
    <message>
        <source>The server is not an Apollo portal, or its reply is damaged</source>
        <translation>服务器的响应不像是 Apollo Portal</translation>
    </message>
    <message>
        <source>Apollo shows this environment only to the app&apos;s members</source>
        <translation>Apollo 只向应用的成员显示此环境</translation>
    </message>
    <message>
        <source>The listing was cancelled</source>
        <translation>已取消获取列表</translation>
    </message>
    <message>
        <source>A portal&apos;s URL takes operator=NAME, apps=A,B, org=ID and value-limit=N, not %1</source>
        <translation>Portal 的 URL 只接受 operator=NAME、apps=A,B、org=ID 和 value-limit=N，不接受 %1</translation>
    </message>
    <message>
        <source>Write the portal as apollo+https://HOST:PORT</source>
        <translation>Portal 地址应写成 apollo+https://HOST:PORT</translation>
    </message>
    <message>
        <source>Someone else has edited %1 and not released it. Release or revoke that in the portal first. Nothing was written</source>
        <translation>他人修改了 %1 但尚未发布。请先在 Portal 中发布或撤销该修改。未写入任何内容</translation>
    </message>
    <message>
        <source>Someone else has changed %1. Nothing was written</source>
        <translation>他人已修改 %1，未写入任何内容</translation>
    </message>
    <message>
        <source>%1 has unreleased edits that a release would ship too: %2. Read them and include them in the change, or revoke them in the portal. Nothing was written</source>
        <translation>%1 有未发布的修改，发布时会一并生效：%2。请查看后将它们纳入变更，或在 Portal 中撤销。未写入任何内容</translation>
    </message>
    <message>
        <source>Someone else has just edited %1</source>
        <translation>他人刚刚修改了 %1</translation>
    </message>
    <message>
        <source>Someone else has just released or rolled back</source>
        <translation>他人刚刚进行了发布或回滚</translation>
    </message>
    <message>
        <source>Someone else edited %1 at the moment of the release, which shipped their edit unread. Check it now</source>
        <translation>他人恰在发布时修改了 %1，该修改未经审阅就已一并发布。请立即检查</translation>
    </message>
    <message>
        <source>These edits may remain in %1, unreleased: %2.</source>
        <translation>这些修改可能仍留在 %1 中，尚未发布：%2。</translation>
    </message>
    <message>
        <source>Someone else has released %1 meanwhile, perhaps with these edits, which stay: %2.</source>
        <translation>他人在此期间发布了 %1，其中可能含有这些修改，它们将予以保留：%2。</translation>
    </message>
    <message>
        <source>These edits remain in %1, unreleased: %2.</source>
        <translation>这些修改仍留在 %1 中，尚未发布：%2。</translation>
    </message>
    <message>
        <source>%1 has been released.</source>
        <translation>%1 已发布。</translation>
    </message>
    <message>
        <source>The edits are saved in %1, and may or may not have been released.</source>
        <translation>修改已保存到 %1，但无法确定是否已发布。</translation>
    </message>
    <message>
        <source>Submit the change again to finish.</source>
        <translation>再次提交此变更即可完成剩余部分。</translation>
    </message>
    <message>
        <source>If Apollo handles that request late, it will show as an unreleased edit.</source>
        <translation>如果 Apollo 稍后才执行该调用，它会显示为未发布的修改。</translation>
    </message>
    <message>
        <source>What was created stays: %1.</source>
        <translation>已创建的内容将保留：%1。</translation>
    </message>
    <message>
        <source>A new app needs a department. Create %1 in the portal, or add ?org=ID to the portal&apos;s URL, with one of %2</source>
        <translation>新应用需要指定部门。请在 Portal 中创建 %1，或在 Portal 的 URL 后加上 ?org=ID，ID 为以下之一：%2</translation>
    </message>
    <message>
        <source>the app %1</source>
        <translation>应用 %1</translation>
    </message>
    <message>
        <source>the cluster %1</source>
        <translation>集群 %1</translation>
    </message>
    <message>
        <source>the namespace %1</source>
        <translation>命名空间 %1</translation>
    </message>
    <message>
        <source>This store cannot do that</source>
        <translation>此配置库不支持该操作</translation>
    </message>
    <message>
        <source>The key is longer than this server&apos;s limit of %1 characters</source>
        <translation>键超过此服务器 %1 个字符的上限</translation>
    </message>
    <message>
        <source>The value is longer than this server&apos;s limit of %1 characters</source>
        <translation>值超过此服务器 %1 个字符的上限</translation>
    </message>
    <message>
        <source>The comment is longer than this server&apos;s limit of %1 characters</source>
        <translation>备注超过此服务器 %1 个字符的上限</translation>
    </message>
    <message>
        <source>The title is longer than this server&apos;s limit of %1 characters</source>
        <translation>标题超过此服务器 %1 个字符的上限</translation>
    </message>
    <message>
        <source>This is not a list of items as Apollo exports it</source>
        <translation>这不是 Apollo 导出的配置项列表</translation>
    </message>
    <message>
        <source>%1 must be a whole number</source>
        <translation>%1 必须是整数</translation>
    </message>
    <message>
        <source>Item %1 lacks its key or its value</source>
        <translation>配置项 %1 缺少键或值</translation>
    </message>
    <message>
        <source>The value of %1 does not fit its type in Apollo (%2), and is taken as a string</source>
        <translation>%1 的值与它在 Apollo 中的类型（%2）不符，已按字符串处理</translation>
    </message>
    <message>
        <source>Comment lines that belong to no key are left out: %1</source>
        <translation>已跳过不属于任何键的注释行：%1</translation>
    </message>
    <message>
        <source>This is a gray change, only for: %1</source>
        <translation>这是灰度变更，仅对以下客户端生效：%1</translation>
    </message>
    <message>
        <source>This abandons the gray change.</source>
        <translation>将放弃灰度变更。</translation>
    </message>
    <message>
        <source>This ends the gray change, and releases to all clients.</source>
        <translation>将结束灰度并全量发布。</translation>
    </message>
    <message>
        <source>The plan was not written: it would hold a secret in clear</source>
        <translation>未写入计划：其中会含有明文的敏感值</translation>
    </message>
    <message>
        <source>The audiences have more parts than the limit of %1</source>
        <translation>灰度范围的条目数量超过 %1 个的上限</translation>
    </message>
    <message>
        <source>%1 must hold only strings</source>
        <translation>%1 只能包含字符串</translation>
    </message>
    <message>
        <source>The URL</source>
        <translation>URL 地址</translation>
    </message>
    <message>
        <source>A webhook needs a URL such as https://HOST/PATH</source>
        <translation>Webhook 需要形如 https://HOST/PATH 的 URL</translation>
    </message>
    <message>
        <source>A webhook&apos;s URL cannot hold a user name or password: check its signature instead</source>
        <translation>Webhook 的 URL 不能带用户名或密码：请改为校验其签名</translation>
    </message>
    <message>
        <source>%1 is not a public address. Whoever owns the store can open it to webhooks with: letoctl -c STORE webhook allow %1</source>
        <translation>%1 不是公网地址。配置库的所有者可用此命令允许 Webhook 访问它：letoctl -c STORE webhook allow %1</translation>
    </message>
    <message>
        <source>The regex is not valid (RE2 syntax): %1</source>
        <translation>不是有效的 RE2 正则表达式：%1</translation>
    </message>
    <message>
        <source>%1 cannot be renamed to %2: another key has that name</source>
        <translation>无法将 %1 重命名为 %2：已有同名的键</translation>
    </message>
    <message>
        <source>%1 items match, which is more than one replacement can hold. Narrow the search</source>
        <translation>匹配到 %1 个配置项，超过单次替换的上限。请缩小搜索范围</translation>
    </message>
    <message>
        <source>Search and replace in %1 key</source>
        <translation>搜索并替换（%1 个配置项）</translation>
    </message>
    <message>
        <source>Search and replace in %1 keys</source>
        <translation>搜索并替换（%1 个配置项）</translation>
    </message>
    <message>
        <source>at least %1</source>
        <translation>不小于 %1</translation>
    </message>
    <message>
        <source>at most %1</source>
        <translation>不大于 %1</translation>
    </message>
    <message>
        <source>from %1 to %2</source>
        <translation>在 %1 到 %2 之间</translation>
    </message>
    <message>
        <source>The key is required</source>
        <translation>此键为必填项</translation>
    </message>
    <message>
        <source>A value is required</source>
        <translation>值不能为空</translation>
    </message>
    <message>
        <source>The value must be a number, %1</source>
        <translation>值必须是数字，且%1</translation>
    </message>
    <message>
        <source>The value must be one of %1</source>
        <translation>值必须是以下之一：%1</translation>
    </message>
    <message>
        <source>The value must match %1</source>
        <translation>值必须匹配 %1</translation>
    </message>
    <message>
        <source>The bound</source>
        <translation>边界值</translation>
    </message>
    <message>
        <source>The minimum, %1, is above the maximum, %2</source>
        <translation>最小值 %1 大于最大值 %2</translation>
    </message>
    <message>
        <source>A rule can list at most %1 choices</source>
        <translation>一条规则最多列出 %1 个可选值</translation>
    </message>
    <message>
        <source>A choice</source>
        <translation>可选值</translation>
    </message>
    <message>
        <source>The choice %1 is listed twice</source>
        <translation>可选值 %1 重复</translation>
    </message>
    <message>
        <source>The choice %1 breaks the rule itself. %2</source>
        <translation>可选值 %1 本身就违反此规则。%2</translation>
    </message>
    <message>
        <source>The rule is empty: make the key required, or give a range, choices or a regex</source>
        <translation>此规则没有任何要求：请将键设为必填，或指定范围、可选值或正则表达式</translation>
    </message>
    <message>
        <source>The regex</source>
        <translation>正则表达式</translation>
    </message>
    <message>
        <source>required</source>
        <translation>必填</translation>
    </message>
    <message>
        <source>matches %1</source>
        <translation>匹配 %1</translation>
    </message>
    <message>
        <source>%1 in %2: %3</source>
        <translation>%2 中的 %1：%3</translation>
    </message>
    <message>
        <source>The key is missing</source>
        <translation>缺少此键</translation>
    </message>
    <message>
        <source>%1: Key %2: %3 (the rule for %4)</source>
        <translation>%1：键 %2：%3（%4 的规则）</translation>
    </message>
    <message>
        <source>There is nothing to search for</source>
        <translation>没有指定要搜索的内容</translation>
    </message>
    <message>
        <source>The text to search for</source>
        <translation>搜索内容</translation>
    </message>
    <message>
        <source>The replacement %1</source>
        <translation>替换内容%1</translation>
    </message>
    <message>
        <source>The result is larger than the limit of %1 MiB</source>
        <translation>结果超过 %1 MiB 的上限</translation>
    </message>
    <message>
        <source>An import goes into a Leto store or server, not into a portal</source>
        <translation>只能导入到 Leto 配置库或服务器，不能导入到 Portal</translation>
    </message>
    <message>
        <source>The source has no namespace in %1</source>
        <translation>来源在 %1 中没有命名空间</translation>
    </message>
    <message>
        <source>Apollo could not be read again: %1</source>
        <translation>无法再次读取 Apollo：%1</translation>
    </message>
    <message>
        <source>Reading Apollo</source>
        <translation>正在读取 Apollo</translation>
    </message>
    <message>
        <source>Planning</source>
        <translation>正在规划</translation>
    </message>
    <message>
        <source>Writing</source>
        <translation>正在写入</translation>
    </message>
    <message>
        <source>Comparing both sides</source>
        <translation>正在比较两边</translation>
    </message>
    <message>
        <source>created</source>
        <translation>已创建</translation>
    </message>
    <message>
        <source>released %1</source>
        <translation>已发布 %1</translation>
    </message>
    <message>
        <source>proposal %1: %2</source>
        <translation>申请 %1：%2</translation>
    </message>
    <message>
        <source>proposed %1</source>
        <translation>已申请 %1</translation>
    </message>
    <message>
        <source>unchanged</source>
        <translation>无变化</translation>
    </message>
    <message>
        <source>The archive cannot be read: %1</source>
        <translation>无法读取压缩包：%1</translation>
    </message>
    <message>
        <source>%1 expands past the limit of %2 MiB</source>
        <translation>%1 解压后超过 %2 MiB 的上限</translation>
    </message>
    <message>
        <source>The export expands past the limit of %1 MiB</source>
        <translation>导出文件解压后超过 %1 MiB 的上限</translation>
    </message>
    <message>
        <source>It does not expand to the size that the archive declares</source>
        <translation>解压后的大小与压缩包声明的不符</translation>
    </message>
    <message>
        <source>The path %1 leaves the archive&apos;s folder</source>
        <translation>路径 %1 超出了压缩包的文件夹</translation>
    </message>
    <message>
        <source>This is not a namespace&apos;s description as Apollo exports it</source>
        <translation>这不是 Apollo 导出的命名空间描述</translation>
    </message>
    <message>
        <source>%1 is not named as Apollo names a namespace, and is left out</source>
        <translation>%1 不符合 Apollo 对命名空间的命名方式，已跳过</translation>
    </message>
    <message>
        <source>The export holds %1 more than once</source>
        <translation>%1 在导出文件中重复出现</translation>
    </message>
    <message>
        <source>It holds no namespace as Apollo exports them</source>
        <translation>其中没有 Apollo 导出的命名空间</translation>
    </message>
    <message>
        <source>Not imported: %1</source>
        <translation>未导入：%1</translation>
    </message>
    <message>
        <source>An archive names its own namespaces, so it takes no address</source>
        <translation>压缩包已指明各个命名空间，不能再指定地址</translation>
    </message>
    <message>
        <source>The file of one namespace does not name its app. Give the address to import it to</source>
        <translation>单个命名空间的文件没有指明所属应用。请指定要导入到的地址</translation>
    </message>
    <message>
        <source>An export holds no history, gray branches, access keys or permissions, and does not tell what has been released. The owners and descriptions of apps and namespaces are left out</source>
        <translation>导出文件不含发布历史、灰度分支、访问密钥和权限，也没有注明哪些内容已发布。应用和命名空间的负责人及描述不会导入</translation>
    </message>
    <message>
        <source>A portal names its own namespaces, so it takes no address</source>
        <translation>Portal 已指明各个命名空间，不能再指定地址</translation>
    </message>
    <message>
        <source>Not imported: a token cannot tell which app owns this public namespace. Import with a login</source>
        <translation>未导入：使用令牌无法得知此公共命名空间属于哪个应用。请用账号登录后导入</translation>
    </message>
    <message>
        <source>Not imported: Apollo does not show it</source>
        <translation>未导入：Apollo 不允许查看它</translation>
    </message>
    <message>
        <source>It has changed in Apollo during the import. Import again</source>
        <translation>导入期间它在 Apollo 中有改动。请重新导入</translation>
    </message>
    <message>
        <source>These keys are not as in Apollo: %1</source>
        <translation>这些键与 Apollo 中的不一致：%1</translation>
    </message>
    <message>
        <source>These keys are secret in Leto, and were neither imported nor compared: %1</source>
        <translation>这些键在 Leto 中是敏感项，既未导入也未比较：%1</translation>
    </message>
    <message>
        <source>Its keys are in another order than in Apollo</source>
        <translation>键的顺序与 Apollo 中的不同</translation>
    </message>
    <message>
        <source>%1
What has been imported stays. Importing again does the rest.</source>
        <translation>%1
已导入的内容会保留，再次导入即可完成剩余部分。</translation>
    </message>
    <message>
        <source>Import %1 from Apollo</source>
        <translation>从 Apollo 导入 %1</translation>
    </message>
    <message>
        <source>Unreleased in Apollo: %1</source>
        <translation>Apollo 中未发布的修改：%1</translation>
    </message>
    <message>
        <source>It has been deleted in Leto</source>
        <translation>它在 Leto 中已被删除</translation>
    </message>
    <message>
        <source>It has not been made public: %1</source>
        <translation>未能设为公共：%1</translation>
    </message>
    <message>
        <source>It overrides a public namespace of %1. Import that first</source>
        <translation>它覆盖了 %1 的公共命名空间。请先导入该公共命名空间</translation>
    </message>
    <message>
        <source>%1. Edits made in Leto were kept</source>
        <translation>%1。已保留在 Leto 中所做的修改</translation>
    </message>
    <message>
        <source>It has a release in Leto, and none in Apollo</source>
        <translation>它在 Leto 中已发布，在 Apollo 中则从未发布</translation>
    </message>
    <message>
        <source>Leto has it, and Apollo gave no such namespace</source>
        <translation>Leto 中有此命名空间，但 Apollo 没有提供</translation>
    </message>
    <message>
        <source>Its unreleased edits come with the next import, once the proposal is released</source>
        <translation>申请发布后，其未发布的修改会在下次导入时带入</translation>
    </message>
    <message>
        <source>Unreleased edits are left out where Leto has its own: %1</source>
        <translation>以下键在 Leto 中另有修改，未导入它们未发布的修改：%1</translation>
    </message>
    <message>
        <source>A later import has nothing left to propose</source>
        <translation>再次导入后，已没有需要申请的内容</translation>
    </message>
    <message>
        <source>Proposal %1 had the same content, and was rejected</source>
        <translation>申请 %1 的内容与此相同，且已被驳回</translation>
    </message>
    <message>
        <source>Its proposal is not up to date with Apollo: %1</source>
        <translation>其申请未能更新为 Apollo 的最新内容：%1</translation>
    </message>
    <message>
        <source>A client&apos;s label cannot be empty</source>
        <translation>客户端标签不能为空</translation>
    </message>
    <message>
        <source>A client&apos;s label</source>
        <translation>客户端标签</translation>
    </message>
    <message>
        <source>The percentage must be from 0 to 100, not %1</source>
        <translation>百分比须在 0 到 100 之间，不能是 %1</translation>
    </message>
    <message>
        <source>An audience has at most %1 addresses and labels. Use a network</source>
        <translation>灰度范围最多包含 %1 个 IP 地址和标签。请改用网段</translation>
    </message>
    <message>
        <source>any address</source>
        <translation>任意 IP 地址</translation>
    </message>
    <message>
        <source>label %1</source>
        <translation>标签 %1</translation>
    </message>
    <message>
        <source>no client</source>
        <translation>无客户端</translation>
    </message>
    <message>
        <source>start a gray change of %1</source>
        <translation>开始 %1 的灰度变更</translation>
    </message>
    <message>
        <source>abandon the gray change of %1</source>
        <translation>放弃 %1 的灰度变更</translation>
    </message>
    <message>
        <source>A gray step on %1 cannot be carried to another store</source>
        <translation>%1 的灰度操作不能转到另一个配置库</translation>
    </message>
    <message>
        <source>No instance is reading this namespace</source>
        <translation>没有实例在读取此命名空间</translation>
    </message>
    <message>
        <source>%1 of %2 instances are up to date with release %3, and %4 with the gray change</source>
        <translation>%2 个实例中，%1 个已更新到版本 %3，%4 个已获取灰度变更</translation>
    </message>
    <message>
        <source>%1 of 1 instance has release %2</source>
        <translation>1 个实例中，%1 个已获取版本 %2</translation>
    </message>
    <message>
        <source>%1 of %2 instances have release %3</source>
        <translation>%2 个实例中，%1 个已获取版本 %3</translation>
    </message>
    <message>
        <source>%1 (there are more instances than the server can track)</source>
        <translation>%1（实例数量超出了服务器的跟踪上限）</translation>
    </message>
    <message>
        <source>cluster %1</source>
        <translation>集群 %1</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%2 上的 %1</translation>
    </message>
    <message>
        <source>release %1 with gray</source>
        <translation>版本 %1（含灰度）</translation>
    </message>
    <message>
        <source>nothing yet</source>
        <translation>尚未获取</translation>
    </message>
    <message>
        <source>%1 is not an IP address, or a network such as 10.1.0.0/16</source>
        <translation>%1 既不是 IP 地址，也不是 10.1.0.0/16 这样的网段</translation>
    </message>
    <message>
        <source>new secret value</source>
        <translation>新的敏感值</translation>
    </message>
    <message>
        <source>becomes secret</source>
        <translation>标记为敏感项</translation>
    </message>
    <message>
        <source>no longer secret</source>
        <translation>不再是敏感项</translation>
    </message>
    <message>
        <source>The value of a secret must be sealed to the store&apos;s key</source>
        <translation>敏感值必须用配置库的主密钥加密</translation>
    </message>
    <message>
        <source>A gray change needs a namespace that exists already</source>
        <translation>灰度变更只能用于已存在的命名空间</translation>
    </message>
    <message>
        <source>%1 stands for a secret that was left out. Give its value</source>
        <translation>%1 是被省略的敏感值的占位符。请提供实际的值</translation>
    </message>
    <message>
        <source>Line %1 is not a key</source>
        <translation>第 %1 行不是主密钥</translation>
    </message>
    <message>
        <source>It holds no key</source>
        <translation>其中没有主密钥</translation>
    </message>
    <message>
        <source>It does not hold this store&apos;s key, whose id is %1</source>
        <translation>其中没有此配置库的主密钥（ID 为 %1）</translation>
    </message>
    <message>
        <source>The sealed value is damaged</source>
        <translation>加密的值已损坏</translation>
    </message>
    <message>
        <source>The value is sealed to the key %1, which this store does not have. Enter it again</source>
        <translation>该值由主密钥 %1 加密，而此配置库没有该主密钥。请重新输入</translation>
    </message>
    <message>
        <source>The store has no key for secrets yet</source>
        <translation>配置库还没有用于加密敏感值的主密钥</translation>
    </message>
    <message>
        <source>The store&apos;s public key is damaged</source>
        <translation>配置库的公钥已损坏</translation>
    </message>
    <message>
        <source>The secret value is not of the type %1</source>
        <translation>敏感值不是 %1 类型</translation>
    </message>
    <message>
        <source>Marking a key secret also seals its earlier values in the store. Older backups, plans and exports still hold them in clear, so consider changing the value too.</source>
        <translation>将键标记为敏感项后，它在配置库中的历史值也会被加密。但此前的备份、计划和导出文件中仍是明文，建议同时更换该值。</translation>
    </message>
    <message>
        <source>There is no access key %1</source>
        <translation>访问密钥 %1 不存在</translation>
    </message>
    <message>
        <source>The name of the access key</source>
        <translation>访问密钥名称</translation>
    </message>
    <message>
        <source>The secret of an access key must be %1 to %2 printable ASCII characters, with no space</source>
        <translation>访问密钥的 Secret 须为 %1 到 %2 个可打印的 ASCII 字符，且不含空格</translation>
    </message>
    <message>
        <source>There is no app %1</source>
        <translation>应用 %1 不存在</translation>
    </message>
    <message>
        <source>%1 has reached the limit of %2 access keys: delete some</source>
        <translation>%1 的访问密钥已达 %2 个的上限：请先删除一些</translation>
    </message>
    <message>
        <source>%1 has an access key with this secret already</source>
        <translation>%1 已有使用此 Secret 的访问密钥</translation>
    </message>
    <message>
        <source>The gray change of %1 has been released or abandoned since you read it</source>
        <translation>%1 的灰度变更在你查看后已被全量发布或放弃</translation>
    </message>
    <message>
        <source>%1 has a gray change that you have not read</source>
        <translation>%1 有你尚未查看的灰度变更</translation>
    </message>
    <message>
        <source>The store is damaged at the gray change of %1</source>
        <translation>配置库中 %1 的灰度变更已损坏</translation>
    </message>
    <message>
        <source>The change is stored, but the store&apos;s files may still hold what it replaced: %1</source>
        <translation>变更已保存，但配置库的文件中可能仍残留被替换的内容：%1</translation>
    </message>
    <message>
        <source>%1 is a public namespace of the app %2</source>
        <translation>%1 是应用 %2 的公共命名空间</translation>
    </message>
    <message>
        <source>Every app has its own %1, so that name cannot be public</source>
        <translation>每个应用都有自己的 %1，因此该名称不能用于公共命名空间</translation>
    </message>
    <message>
        <source>%1 stays public while %2 overrides it</source>
        <translation>%1 仍被 %2 覆盖，不能设为私有</translation>
    </message>
    <message>
        <source>Another app has a namespace named %1, so that name cannot be public</source>
        <translation>另一个应用也有名为 %1 的命名空间，因此该名称不能用于公共命名空间</translation>
    </message>
    <message>
        <source>An app can have at most %1 rules</source>
        <translation>一个应用最多有 %1 条规则</translation>
    </message>
    <message>
        <source>The rule for %1 is for the app %2, not %3</source>
        <translation>%1 的规则属于应用 %2，而不是 %3</translation>
    </message>
    <message>
        <source>The rule for %1</source>
        <translation>%1 的规则</translation>
    </message>
    <message>
        <source>The rules of %1 have changed since you opened them. Nothing was saved</source>
        <translation>他人已修改 %1 的规则，未保存任何内容</translation>
    </message>
    <message>
        <source>%1 is not in the future: it is %2 now</source>
        <translation>%1 不是将来的时间：现在是 %2</translation>
    </message>
    <message>
        <source>%1 is more than %2 years ahead</source>
        <translation>%1 距今超过 %2 年</translation>
    </message>
    <message>
        <source>%1 conflicts, the first in %2: %3. Nothing was released</source>
        <translation>有 %1 处冲突，第一处在 %2：%3。未发布任何内容</translation>
    </message>
    <message>
        <source>The secret %1 cannot be copied to %2</source>
        <translation>敏感项 %1 不能复制到 %2</translation>
    </message>
    <message>
        <source>A gray change cannot make %1 secret or plain. Do that in a release first</source>
        <translation>灰度变更不能将 %1 标记为敏感项或取消标记。请先通过正式发布完成</translation>
    </message>
    <message>
        <source>The secret document has a syntax error at line %1, column %2</source>
        <translation>敏感文档第 %1 行第 %2 列有语法错误</translation>
    </message>
    <message>
        <source>Secrets in a PostgreSQL store need a key file: name it in LETO_SECRET_KEY_FILE</source>
        <translation>在 PostgreSQL 配置库中使用敏感项需要主密钥文件：请用 LETO_SECRET_KEY_FILE 指定</translation>
    </message>
    <message>
        <source>The key for this store&apos;s secrets is missing. %1</source>
        <translation>缺少此配置库的主密钥。%1</translation>
    </message>
    <message>
        <source>The key file %1 does not open this store&apos;s secrets</source>
        <translation>主密钥文件 %1 无法解密此配置库的敏感值</translation>
    </message>
    <message>
        <source>The secret was sealed for another store: this one has no key yet. Enter it again</source>
        <translation>该敏感值是为另一个配置库加密的，此配置库还没有主密钥。请重新输入</translation>
    </message>
    <message>
        <source>The key %1 is not secret</source>
        <translation>键 %1 不是敏感项</translation>
    </message>
    <message>
        <source>Give one value for each secret</source>
        <translation>请为每个敏感项提供一个值</translation>
    </message>
    <message>
        <source>The store has no key yet: it makes one for its first secret</source>
        <translation>配置库还没有主密钥：出现第一个敏感项时才会生成</translation>
    </message>
    <message>
        <source>A change with the id %1 has been submitted, and keys of its namespace have been made secret since. Nothing was written</source>
        <translation>ID 为 %1 的变更已提交过，此后其命名空间中有键被标记为敏感项。未写入任何内容</translation>
    </message>
    <message>
        <source>%1: the secret %2 cannot be opened</source>
        <translation>%1：无法解密敏感项 %2</translation>
    </message>
    <message>
        <source>The change of proposal %1 cannot be read</source>
        <translation>无法读取申请 %1 的变更</translation>
    </message>
    <message>
        <source>There is no store at %1</source>
        <translation>%1 处没有配置库</translation>
    </message>
    <message>
        <source>There is no webhook %1</source>
        <translation>Webhook %1 不存在</translation>
    </message>
    <message>
        <source>A webhook must be for releases, proposals or both</source>
        <translation>Webhook 须至少订阅发布和申请中的一种事件</translation>
    </message>
    <message>
        <source>A store can have at most %1 webhooks</source>
        <translation>一个配置库最多有 %1 个 Webhook</translation>
    </message>
    <message>
        <source>Webhook %1 has no delivery %2</source>
        <translation>Webhook %1 没有投递记录 %2</translation>
    </message>
    <message>
        <source>Delivery %1 is still pending: its next attempt is at %2</source>
        <translation>投递 %1 尚未完成：下次尝试时间为 %2</translation>
    </message>
    <message>
        <source>Only the store&apos;s owner decides which networks the server may call. Run this on the store itself, with letoctl -c STORE</source>
        <translation>只有配置库的所有者才能决定服务器可以访问哪些网段。请用 letoctl -c STORE 直接对配置库执行此操作</translation>
    </message>
    <message>
        <source>%1 is not one of the networks that are open to webhooks</source>
        <translation>%1 不在允许 Webhook 访问的网段之列</translation>
    </message>
    <message>
        <source>The backup %1 is damaged in its table %2</source>
        <translation>备份 %1 中的表 %2 已损坏</translation>
    </message>
    <message>
        <source>%1 is not a backup that letoctl has made</source>
        <translation>%1 不是 letoctl 生成的备份</translation>
    </message>
    <message>
        <source>The store %1 has data, which a restore would replace</source>
        <translation>配置库 %1 中已有数据，恢复备份会替换这些数据</translation>
    </message>
    <message>
        <source>%1 exists and is not a backup, so it is not replaced</source>
        <translation>%1 已存在且不是备份，因此不予替换</translation>
    </message>
    <message>
        <source>the log goes on to release %1, but the catalog ends at %2</source>
        <translation>日志记录到版本 %1，但目录只到版本 %2</translation>
    </message>
    <message>
        <source>the catalog counts %1 items, but the log gives %2</source>
        <translation>目录记有 %1 个配置项，但按日志应为 %2 个</translation>
    </message>
    <message>
        <source>the checkpoint at release %1 has no release</source>
        <translation>版本 %1 的检查点没有对应的版本</translation>
    </message>
    <message>
        <source>%1 (deleted): %2</source>
        <translation>%1（已删除）：%2</translation>
    </message>
    <message>
        <source>release %1 is missing</source>
        <translation>缺少版本 %1</translation>
    </message>
    <message>
        <source>releases %1 to %2 are missing</source>
        <translation>缺少版本 %1 到 %2</translation>
    </message>
    <message>
        <source>release %1 does not match its checksum</source>
        <translation>版本 %1 与其校验和不符</translation>
    </message>
    <message>
        <source>release %1 has other entries than it counts</source>
        <translation>版本 %1 的变更项与其记录的数量不符</translation>
    </message>
    <message>
        <source>release %1 does not follow from the one before it, at the key %2</source>
        <translation>版本 %1 在键 %2 处与上一版本不衔接</translation>
    </message>
    <message>
        <source>the checkpoint at release %1 does not match its checksum</source>
        <translation>版本 %1 的检查点与其校验和不符</translation>
    </message>
    <message>
        <source>the checkpoint at release %1 differs from the log</source>
        <translation>版本 %1 的检查点与日志不一致</translation>
    </message>
    <message>
        <source>The store&apos;s file: %1</source>
        <translation>配置库文件：%1</translation>
    </message>
    <message>
        <source>The catalog lacks the namespace with the id %1, which has a log</source>
        <translation>ID 为 %1 的命名空间有日志，却不在目录中</translation>
    </message>
    <message>
        <source>The namespace with the id %1 has a revision beyond the store&apos;s</source>
        <translation>ID 为 %1 的命名空间的修订号超过了配置库的修订号</translation>
    </message>
    <message>
        <source>The receipt of the change %1 cannot be read</source>
        <translation>无法读取变更 %1 的回执</translation>
    </message>
    <message>
        <source>The store is damaged at a script&apos;s edit of %1</source>
        <translation>配置库中脚本对 %1 的修改已损坏</translation>
    </message>
    <message>
        <source>%1. The write may or may not have been saved</source>
        <translation>%1。无法确定写入是否已生效</translation>
    </message>
    <message>
        <source>The store %1 is busy</source>
        <translation>配置库 %1 正忙</translation>
    </message>
    <message>
        <source>Cannot use the database %1: %2</source>
        <translation>无法使用数据库 %1：%2</translation>
    </message>
    <message>
        <source>Cannot use the database %1: it does not answer</source>
        <translation>无法使用数据库 %1：没有响应</translation>
    </message>
    <message>
        <source>A long read keeps earlier contents in the files of %1</source>
        <translation>有耗时较长的读取未结束，%1 的文件中仍保留着旧内容</translation>
    </message>
    <message>
        <source>%1 is not a Leto store: it holds other tables. Give Leto a database of its own</source>
        <translation>%1 不是 Leto 配置库：其中有其他表。请为 Leto 单独准备一个数据库</translation>
    </message>
    <message>
        <source>Write the database as postgresql://USER@HOST:PORT/DATABASE, with only parameters that libpq knows, and percent-encode @ / ? &amp; and % in a name or password</source>
        <translation>数据库地址应写成 postgresql://USER@HOST:PORT/DATABASE，只能带 libpq 支持的参数；名称或密码中的 @ / ? &amp; 和 % 须使用百分号编码</translation>
    </message>
    <message>
        <source>%1 is a backup, not a store. Load it into one with letoctl restore</source>
        <translation>%1 是备份，不是配置库。请用 letoctl restore 将它恢复到配置库中</translation>
    </message>
    <message>
        <source>Proposal %1</source>
        <translation>申请 %1</translation>
    </message>
    <message>
        <source>It was due at %1, and is held: %2</source>
        <translation>原定于 %1 发布，现已搁置：%2</translation>
    </message>
    <message>
        <source>That time has passed. Choose a later one.</source>
        <translation>该时间已过，请选择更晚的时间。</translation>
    </message>
    <message>
        <source>Key %1: merged with a later release, its value is not a valid %2</source>
        <translation>键 %1：与之后的版本合并后，其值不是有效的 %2</translation>
    </message>
    <message>
        <source>Merged with a later release, the document is not valid</source>
        <translation>与之后的版本合并后，文档无效</translation>
    </message>
    <message>
        <source>To restore the namespace, an admin of the app can remove the rule, and set it again afterwards.</source>
        <translation>要恢复此命名空间，可由应用的管理员先移除该规则，恢复后再重新设置。</translation>
    </message>
    <message>
        <source>Apollo cannot be searched: that would read every item of the portal</source>
        <translation>无法搜索 Apollo：那需要读取 Portal 的每个配置项</translation>
    </message>
    <message>
        <source>Deleted %1.</source>
        <translation>已删除 %1。</translation>
    </message>
    <message>
        <source>Release %1 of %2 is live.</source>
        <translation>%2 的版本 %1 已发布。</translation>
    </message>
    <message>
        <source>The gray change of %1 has ended.</source>
        <translation>%1 的灰度变更已结束。</translation>
    </message>
    <message>
        <source>The gray change of %1 is live.</source>
        <translation>%1 的灰度变更已生效。</translation>
    </message>
    <message>
        <source>%1 already had these values.</source>
        <translation>%1 已包含这些内容，无需发布。</translation>
    </message>
    <message>
        <source>Created %1.</source>
        <translation>已创建 %1。</translation>
    </message>
    <message>
        <source>Restored %1.</source>
        <translation>已恢复 %1。</translation>
    </message>
    <message>
        <source>%1 is public.</source>
        <translation>%1 已设为公共。</translation>
    </message>
    <message>
        <source>%1 is private.</source>
        <translation>%1 已设为私有。</translation>
    </message>
    <message>
        <source>not compared</source>
        <translation>未比较</translation>
    </message>
    <message>
        <source>%1, not compared: %2</source>
        <translation>%1，未比较：%2</translation>
    </message>
    <message>
        <source>The secrets could not be compared. %1</source>
        <translation>无法比较敏感值。%1</translation>
    </message>
    <message>
        <source>To compare a secret you need the release role on its namespace, in the store that you are connected to.</source>
        <translation>比较敏感值需要在当前连接的配置库中拥有其命名空间的发布角色。</translation>
    </message>
    <message>
        <source>%1 holds no file for a namespace of %2</source>
        <translation>%1 中没有属于 %2 的命名空间文件</translation>
    </message>
    <message>
        <source>There is no file or folder %1</source>
        <translation>文件或文件夹 %1 不存在</translation>
    </message>
    <message>
        <source>This step on %1 cannot make an empty release</source>
        <translation>对 %1 的这一步操作不能生成空版本</translation>
    </message>
    <message>
        <source>This makes the namespace public: the clients of every app can read it.</source>
        <translation>此操作将命名空间设为公共：所有应用的客户端都能读取。</translation>
    </message>
    <message>
        <source>This makes the namespace private: only its own app can read it.</source>
        <translation>此操作将命名空间设为私有：只有其所属应用能读取。</translation>
    </message>
    <message>
        <source>This releases to all clients, those of the gray change too.</source>
        <translation>此操作发布给所有客户端，包括灰度变更的客户端。</translation>
    </message>
    <message>
        <source>conflicts with a later release</source>
        <translation>与之后的版本冲突</translation>
    </message>
    <message>
        <source>already applied</source>
        <translation>已生效</translation>
    </message>
    <message>
        <source>The change has %1 conflict with later releases</source>
        <translation>变更与之后的版本冲突。冲突的键：%1 个</translation>
    </message>
    <message>
        <source>The change has %1 conflicts with later releases</source>
        <translation>变更与之后的版本冲突。冲突的键：%1 个</translation>
    </message>
    <message>
        <source>Import again once its proposal is released</source>
        <translation>请在其申请发布后再次导入</translation>
    </message>
    <message>
        <source>That needs approval, so it would be proposed</source>
        <translation>这需要审批，因此将提交为申请</translation>
    </message>
    <message>
        <source>That waits for approval in proposal %1</source>
        <translation>这正在申请 %1 中等待审批</translation>
    </message>
    <message>
        <source>It overrides a namespace of %1. Import again once that is public</source>
        <translation>它覆盖 %1 的一个命名空间。请在该命名空间设为公共后再次导入</translation>
    </message>
    <message>
        <source>make %1 public</source>
        <translation>将 %1 设为公共</translation>
    </message>
    <message>
        <source>make %1 private</source>
        <translation>将 %1 设为私有</translation>
    </message>
    <message>
        <source>Making %1 public or private cannot be carried to another store</source>
        <translation>将 %1 设为公共或私有的操作不能转到另一个配置库</translation>
    </message>
    <message>
        <source>%1 is not a finding that needs consent. Those are: %2</source>
        <translation>%1 不是需要同意的影响提示。需要同意的有：%2</translation>
    </message>
    <message>
        <source>Nothing was written: the change needs consent to %1. %2</source>
        <translation>未写入任何内容：此变更需要你同意 %1。%2</translation>
    </message>
    <message>
        <source>%1 that you may not view</source>
        <translation>%1 个你无权查看的键</translation>
    </message>
    <message>
        <source>The clients of %1 stop reading %2, and lose these keys: %3.</source>
        <translation>%1 的客户端将不再读取 %2，并失去这些键：%3。</translation>
    </message>
    <message>
        <source>Any other app that reads %1 loses these keys: %2.</source>
        <translation>读取 %1 的其他应用都将失去这些键：%2。</translation>
    </message>
    <message>
        <source>%1, and any other app that reads %2, lose these keys: %3.</source>
        <translation>%1 以及读取 %2 的其他应用都将失去这些键：%3。</translation>
    </message>
    <message>
        <source>%1 overrides the public %2: its clients also get the keys released there.</source>
        <translation>%1 覆盖公共命名空间 %2：其客户端也会得到在那里发布的键。</translation>
    </message>
    <message>
        <source>%1 overrides the public %2: its clients also get these keys from there: %3.</source>
        <translation>%1 覆盖公共命名空间 %2：其客户端也会从那里得到这些键：%3。</translation>
    </message>
    <message>
        <source>The clients of every app can then read these secrets of %1: %2.</source>
        <translation>此后所有应用的客户端都能读取 %1 的这些敏感项：%2。</translation>
    </message>
    <message>
        <source>Keys of %1 differ only by letter case: %2. Some clients, such as Apollo&apos;s for .NET, stop updating on such a pair.</source>
        <translation>%1 中有键仅大小写不同：%2。某些客户端（如 Apollo 的 .NET 客户端）遇到这样的键会停止更新。</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1 和 %2</translation>
    </message>
    <message>
        <source>Clients cannot parse %1.</source>
        <translation>客户端无法解析 %1。</translation>
    </message>
    <message>
        <source>These keys of %1 are hidden by its gray change, whose clients (%2) keep their gray values: %3.</source>
        <translation>%1 的这些键被其灰度变更遮盖，灰度客户端（%2）仍使用灰度值：%3。</translation>
    </message>
    <message>
        <source>These keys leave the gray change of %1, and no client gets their gray values any more: %2.</source>
        <translation>这些键将退出 %1 的灰度变更，不再有客户端得到其灰度值：%2。</translation>
    </message>
    <message>
        <source>The edits join the gray change of %1, so its clients also get: %2.</source>
        <translation>这些修改将并入 %1 的灰度变更，因此其客户端还会得到：%2。</translation>
    </message>
    <message>
        <source>Until now the gray change of %1 went to: %2.</source>
        <translation>%1 的灰度变更此前的范围是：%2。</translation>
    </message>
    <message>
        <source>The clients of %1 then get these keys from %2: %3.</source>
        <translation>此后 %1 的客户端将从 %2 得到这些键：%3。</translation>
    </message>
    <message>
        <source>These keys of %1 are overridden by %2, whose clients keep their own values: %3.</source>
        <translation>%1 的这些键已被 %2 覆盖，其客户端仍使用自己的值：%3。</translation>
    </message>
    <message>
        <source>%1 is public: this reaches every app that reads it.</source>
        <translation>%1 是公共命名空间：此变更会影响所有读取它的应用。</translation>
    </message>
    <message>
        <source>%1 is public: this reaches %2, and any other app that reads it.</source>
        <translation>%1 是公共命名空间：此变更会影响 %2，以及其他所有读取它的应用。</translation>
    </message>
    <message>
        <source>These keys of %1 are secret, here or elsewhere, so their values are sealed: %2.</source>
        <translation>%1 的这些键在此处或别处是敏感项，因此其值会被加密：%2。</translation>
    </message>
    <message>
        <source>Becoming secret in %1: %2. Their earlier values are sealed in the store too. Older backups, plans and exports still hold them, so consider changing them.</source>
        <translation>%1 中将成为敏感项：%2。它们以前的值也会在配置库中加密。较早的备份、计划和导出文件仍含有这些值，建议同时更换。</translation>
    </message>
    <message>
        <source>No longer secret in %1: %2. Whoever may view the namespace can read the values.</source>
        <translation>%1 中不再是敏感项：%2。能查看此命名空间的人都能读到它们的值。</translation>
    </message>
    <message>
        <source>These keys of %1 look like passwords or tokens, and are not secret: %2.</source>
        <translation>%1 的这些键像是密码或令牌，但不是敏感项：%2。</translation>
    </message>
    <message>
        <source>In %1, these keys or their values start or end with white space: %2.</source>
        <translation>在 %1 中，这些键或其值以空白字符开头或结尾：%2。</translation>
    </message>
    <message>
        <source>In %1, these keys or their values hold an invisible character: %2.</source>
        <translation>在 %1 中，这些键或其值含有不可见字符：%2。</translation>
    </message>
    <message>
        <source>In %1, other keys still refer to these deleted ones: %2.</source>
        <translation>在 %1 中，这些被删除的键仍被其他键引用：%2。</translation>
    </message>
    <message>
        <source>%1 (in %2)</source>
        <translation>%1（在 %2 中）</translation>
    </message>
    <message>
        <source>Others have unreleased edits in %1, and Apollo would release them with yours: %2.</source>
        <translation>他人在 %1 中有未发布的修改，Apollo 会将它们与你的修改一并发布：%2。</translation>
    </message>
    <message>
        <source>A change cannot both make a namespace public or private and edit it</source>
        <translation>一个变更不能既将命名空间设为公共或私有，又修改它</translation>
    </message>
    <message>
        <source>More than %1 keys differ from %2 only by letter case</source>
        <translation>与 %2 仅大小写不同的键超过 %1 个</translation>
    </message>
    <message>
        <source>The secret of the access key %1 cannot be opened</source>
        <translation>无法解密访问密钥 %1 的 Secret</translation>
    </message>
    <message>
        <source>The secret of the webhook %1 cannot be opened</source>
        <translation>无法解密 Webhook %1 的 Secret</translation>
    </message>
    <message>
        <source>Access keys and webhooks whose secrets are stored in clear: %1. They still work. %2. Then letod, or any letoctl command on the store itself, seals them</source>
        <translation>Secret 以明文保存的访问密钥和 Webhook：%1 个。它们仍然可用。%2。之后 letod 或任何直接操作配置库的 letoctl 命令都会将其加密</translation>
    </message>
    <message>
        <source>The secret of the access key cannot be sealed</source>
        <translation>无法加密访问密钥的 Secret</translation>
    </message>
    <message>
        <source>Create the public namespace %1</source>
        <translation>创建公共命名空间 %1</translation>
    </message>
    <message>
        <source>The app %1 inherits this from %2. It can override the key first.</source>
        <translation>应用 %1 从 %2 继承此键。它可以先覆盖该键。</translation>
    </message>
    <message>
        <source>A node of Leto 0.2 is still connected, and could not read them sealed: upgrade it</source>
        <translation>仍有 Leto 0.2 的节点在连接，加密后它将无法读取：请先升级该节点</translation>
    </message>
    <message>
        <source>A change that makes %1 public or private can do nothing else to that name</source>
        <translation>将 %1 设为公共或私有的变更不能对该名称做其他操作</translation>
    </message>
    <message>
        <source>A name is public or private in all environments and clusters, and the app %1 has a namespace %2 that the change leaves out. Make the change again</source>
        <translation>名称的公共或私有状态对所有环境和集群生效，而应用 %1 有一个名为 %2 的命名空间不在此变更中。请重新生成变更</translation>
    </message>
    <message>
        <source>%1 is not public, so no client of %2 reads it</source>
        <translation>%1 不是公共命名空间，因此 %2 的客户端不会读取它</translation>
    </message>
    <message>
        <source>The secret of the webhook cannot be sealed</source>
        <translation>无法加密 Webhook 的 Secret</translation>
    </message>
    <message>
        <source>%1 is not a number of MiB from 1 to %2</source>
        <translation>%1 不是 1 到 %2 之间的 MiB 数</translation>
    </message>
    <message>
        <source>The key file %1 cannot be made: its folder is missing or not writable</source>
        <translation>无法创建主密钥文件 %1：其文件夹不存在或不可写</translation>
    </message>
    <message>
        <source>Another process is compacting %1</source>
        <translation>另一个进程正在压缩 %1</translation>
    </message>
    <message>
        <source>Only the owner of the table %1 can compact it</source>
        <translation>只有表 %1 的所有者才能压缩它</translation>
    </message>
    <message>
        <source>The body holds more than %1 JSON values</source>
        <translation>请求体中的 JSON 值超过 %1 个</translation>
    </message>
    <message>
        <source>Push lines</source>
        <translation>推送行</translation>
    </message>
    <message>
        <source>The text is not shown, because it is or holds a secret.</source>
        <translation>文本是敏感项或含有敏感值，因此不显示。</translation>
    </message>
    <message>
        <source>This conflicts with the text at that place</source>
        <translation>这与文本在该处的内容冲突</translation>
    </message>
    <message>
        <source>Apollo&apos;s documents are named *.yaml, *.yml, *.json, *.xml or *.txt</source>
        <translation>Apollo 的文档必须命名为 *.yaml、*.yml、*.json、*.xml 或 *.txt</translation>
    </message>
    <message>
        <source>A text without keys has no sections to compare</source>
        <translation>没有键的文本没有可比较的分段</translation>
    </message>
    <message>
        <source>Neither release has the key %1</source>
        <translation>两个版本都没有键 %1</translation>
    </message>
    <message>
        <source>Roll %1 back to release %2</source>
        <translation>将 %1 回滚到版本 %2</translation>
    </message>
    <message>
        <source>%1: the place of %2 has changed or is gone</source>
        <translation>%1：%2 的位置已改变或不复存在</translation>
    </message>
    <message>
        <source>The gray change of %1 goes by key already</source>
        <translation>%1 的灰度变更已经按键生效</translation>
    </message>
    <message>
        <source>%1 or its gray change is a text without keys</source>
        <translation>%1 或其灰度变更是没有键的文本</translation>
    </message>
    <message>
        <source>%1 has no keys, so only a whole text can be promoted to it</source>
        <translation>%1 没有键，只能向它同步整个文本</translation>
    </message>
    <message>
        <source>There is no section %1. The sections are %2</source>
        <translation>没有分段 %1。现有分段为 %2</translation>
    </message>
    <message>
        <source>These edits of the layout would change the keys. Take all of them, or none</source>
        <translation>这些排版修改会改变键。请全部采用，或全部不用</translation>
    </message>
    <message>
        <source>%1 has its value from %2, through an alias. Make that key secret</source>
        <translation>%1 的值通过别名来自 %2。请将那个键设为敏感项</translation>
    </message>
    <message>
        <source>The document is secret as a whole, so only its whole text can be set</source>
        <translation>该文档整体为敏感项，只能设置其整个文本</translation>
    </message>
    <message>
        <source>%1 cannot be set until the syntax is fixed</source>
        <translation>文本修正之前无法设置 %1</translation>
    </message>
    <message>
        <source>This document has no keys, and so no %1. Its text is &quot;content&quot;</source>
        <translation>此文档没有键，因此也没有 %1。它的文本是 &quot;content&quot;</translation>
    </message>
    <message>
        <source>Lines cannot be secret: only a key can, or the whole document</source>
        <translation>行不能设为敏感项：只有键或整个文档可以</translation>
    </message>
    <message>
        <source>A change cannot both set the whole text and edit lines of it</source>
        <translation>一个变更不能既设置整个文本，又修改其中的行</translation>
    </message>
    <message>
        <source>The change sets the whole text, which has another value for %1</source>
        <translation>该变更设置了整个文本，而文本中的 %1 与之不符</translation>
    </message>
    <message>
        <source>%1 has changed since the edit was made</source>
        <translation>%1 与此修改所预期的不一致</translation>
    </message>
    <message>
        <source>The text has no place for the secret %1</source>
        <translation>文本中没有敏感项 %1 的位置</translation>
    </message>
    <message>
        <source>The value of a secret cannot be written in this document&apos;s syntax</source>
        <translation>某个敏感值无法用此文档的语法写出</translation>
    </message>
    <message>
        <source>%1 stands for a secret, but it is not clear for which. Give %2 its value</source>
        <translation>%1 代表一个敏感值，但无法确定是哪一个。请为 %2 填写其值</translation>
    </message>
    <message>
        <source>Key %1: this JSON has no comments, and its readers may not accept one. Write the first in the text</source>
        <translation>键 %1：此 JSON 没有注释，其读取方可能不接受注释。请在文本中写入第一条注释</translation>
    </message>
    <message>
        <source>Key %1: the list ends earlier. Its next index is %2</source>
        <translation>键 %1：列表在此之前已结束。下一个下标是 %2</translation>
    </message>
    <message>
        <source>Every section has a profile. Name the section of this key</source>
        <translation>每个分段都有 profile。请指明此键所在的分段</translation>
    </message>
    <message>
        <source>There is no section %1</source>
        <translation>没有分段 %1</translation>
    </message>
    <message>
        <source>This edit would change other keys too. Make it in the text view</source>
        <translation>写入此修改会改变文档的其他内容。请在文本中修改</translation>
    </message>
    <message>
        <source>Another entry sets the same key</source>
        <translation>另一个变更项设置了同一个键</translation>
    </message>
    <message>
        <source>It has keys below it, so it cannot hold a value. Delete them</source>
        <translation>它下面还有键，因此不能有值。请先删除那些键</translation>
    </message>
    <message>
        <source>%1 holds a value, so it can have no keys below it. Delete it</source>
        <translation>%1 有值，因此下面不能再有键。请先删除它</translation>
    </message>
    <message>
        <source>%1 is not a list</source>
        <translation>%1 不是列表</translation>
    </message>
    <message>
        <source>%1 is a list</source>
        <translation>%1 是列表</translation>
    </message>
    <message>
        <source>The gray change sets %1, but the document has no keys</source>
        <translation>灰度变更设置了 %1，但文档没有键</translation>
    </message>
    <message>
        <source>The keys are larger than the limit of %1 MiB</source>
        <translation>键的总大小超过了 %1 MiB 的上限</translation>
    </message>
    <message>
        <source>Two keys would have the name %1</source>
        <translation>两个键会同名为 %1</translation>
    </message>
    <message>
        <source>No quotation marks of a .env file can hold the value of %1</source>
        <translation>.env 文件的任何引号都无法容纳 %1 的值</translation>
    </message>
    <message>
        <source>%1 cannot be a key of a .env file, which has only ASCII letters, digits, &quot;_&quot;, &quot;.&quot; and &quot;-&quot;</source>
        <translation>%1 不能作为 .env 文件的键，键只能包含 ASCII 字母、数字、&quot;_&quot;、&quot;.&quot; 和 &quot;-&quot;</translation>
    </message>
    <message>
        <source>The value of %1 has spaces at the start or end of a line, which an INI file cannot hold</source>
        <translation>%1 的值在行首或行尾有空格，INI 文件无法保存</translation>
    </message>
    <message>
        <source>The value of %1 has a line break that an INI file cannot hold</source>
        <translation>%1 的值含有 INI 文件无法保存的换行</translation>
    </message>
    <message>
        <source>%1 is neither a [section] nor a key with its value</source>
        <translation>%1 既不是 [section]，也不是带值的键</translation>
    </message>
    <message>
        <source>%1 cannot be a key of an INI file</source>
        <translation>%1 不能作为 INI 文件的键</translation>
    </message>
    <message>
        <source>%1 cannot be a section of an INI file</source>
        <translation>%1 不能作为 INI 文件的节</translation>
    </message>
    <message>
        <source>%1 cannot be a list or a map in this kind of file</source>
        <translation>在这类文件中，%1 不能是列表或映射</translation>
    </message>
    <message>
        <source>%1 would be the first key of its section and have a comment, which makes Spring overlook the &quot;#---&quot; above it</source>
        <translation>%1 会成为所在分段的第一个键且带有注释，这会使 Spring 忽略它上方的 &quot;#---&quot;</translation>
    </message>
    <message>
        <source>A key that shares its line cannot have that comment</source>
        <translation>与其他内容同处一行的键不能有这样的注释</translation>
    </message>
    <message>
        <source>The TOML is not valid: %1</source>
        <translation>TOML 无效：%1</translation>
    </message>
    <message>
        <source>A TOML document must be a table</source>
        <translation>TOML 文档必须是一个表</translation>
    </message>
    <message>
        <source>TOML has no null. Give the key a value, or delete it</source>
        <translation>TOML 没有 null。请为该键赋值，或删除它</translation>
    </message>
    <message>
        <source>Each element of %1 must be a table</source>
        <translation>%1 的每个元素都必须是表</translation>
    </message>
    <message>
        <source>The TOML ends too early</source>
        <translation>TOML 过早结束</translation>
    </message>
    <message>
        <source>The line ends too early</source>
        <translation>该行过早结束</translation>
    </message>
    <message>
        <source>The TOML is not valid at %1</source>
        <translation>TOML 在 %1 处无效</translation>
    </message>
    <message>
        <source>Clients cannot parse a Maven placeholder such as @name@ unless it is in quotation marks</source>
        <translation>@name@ 这样的 Maven 占位符必须加引号，否则客户端无法解析</translation>
    </message>
    <message>
        <source>Readers disagree on whether the &quot;?&quot; before %1 is part of it. Put a space after it, or quotation marks around both</source>
        <translation>%1 前的 &quot;?&quot; 是否属于它，各解析器的理解不同。请在其后加空格，或给两者一起加引号</translation>
    </message>
    <message>
        <source>The key %1 comes through &quot;&lt;&lt;&quot;, so it cannot be deleted here. Delete it on line %2, or give it another value</source>
        <translation>键 %1 通过 &quot;&lt;&lt;&quot; 引入，不能在此删除。请在第 %2 行删除它，或为它另设一个值</translation>
    </message>
    <message>
        <source>The keys here cannot be put in another order</source>
        <translation>这里的键不能调整顺序</translation>
    </message>
    <message>
        <source>A YAML document can be added or removed only in the text</source>
        <translation>YAML 文档只能在文本中添加或删除</translation>
    </message>
    <message>
        <source>This is Apollo&apos;s export of a document, and the namespace holds keys</source>
        <translation>这是 Apollo 导出的文档，而该命名空间保存的是键</translation>
    </message>
    <message>
        <source>This is Apollo&apos;s export of keys, and the namespace is a document</source>
        <translation>这是 Apollo 导出的键，而该命名空间是文档</translation>
    </message>
    <message>
        <source>Two namespaces would be written to %1. Choose another format</source>
        <translation>两个命名空间会写入同一个文件 %1。请选择其他格式</translation>
    </message>
    <message>
        <source>%1 is a section of INI or TOML, not a property. Name the format</source>
        <translation>%1 是 INI 或 TOML 的节，不是属性。请指明格式</translation>
    </message>
    <message>
        <source>This object has the key %1 a second time</source>
        <translation>此对象中键 %1 重复出现</translation>
    </message>
    <message>
        <source>The file&apos;s %1 sections were merged; where they differ, the last counts</source>
        <translation>文件的 %1 个分段已合并；不一致之处以最后一个为准</translation>
    </message>
    <message>
        <source>%1 from line %2</source>
        <translation>%1（从第 %2 行起）</translation>
    </message>
    <message>
        <source>%1 from line %2, for %3</source>
        <translation>%1（从第 %2 行起，用于 %3）</translation>
    </message>
    <message>
        <source>The file has %1 sections: %2. Choose one by its profile or number (--section), or &quot;default&quot; for those with no profile</source>
        <translation>文件有 %1 个分段：%2。请按 profile 或编号选择一个（--section），或用 &quot;default&quot; 选择没有 profile 的分段</translation>
    </message>
    <message>
        <source>Only yaml, json, toml and ini can be nested, and not %1</source>
        <translation>只有 yaml、json、toml 和 ini 可以嵌套，%1 不行</translation>
    </message>
    <message>
        <source>The key %1 would get another name in a tree. Export it flat</source>
        <translation>键 %1 在树中会变成另一个名称。请以扁平方式导出</translation>
    </message>
    <message>
        <source>From now on this document is laid over the public one by key.</source>
        <translation>从现在起，此文档按键叠加在公共文档之上。</translation>
    </message>
    <message>
        <source>Lines %1–%2</source>
        <translation>第 %1–%2 行</translation>
    </message>
    <message>
        <source>Line %1</source>
        <translation>第 %1 行</translation>
    </message>
    <message>
        <source>%1: comments and layout</source>
        <translation>%1：注释与排版</translation>
    </message>
    <message>
        <source>new element after %1</source>
        <translation>%1 之后的新元素</translation>
    </message>
    <message>
        <source>new element before %1</source>
        <translation>%1 之前的新元素</translation>
    </message>
    <message>
        <source>This is a gray change that replaces the whole text, only for: %1</source>
        <translation>这是替换整个文本的灰度变更，仅发给：%1</translation>
    </message>
    <message>
        <source>The text is not YAML or JSON with keys</source>
        <translation>该文本不是含有键的 YAML 或 JSON</translation>
    </message>
    <message>
        <source>It is a document, and has the item %1 beside its text</source>
        <translation>它是文档，却在文本之外还有配置项 %1</translation>
    </message>
    <message>
        <source>It is a document in Leto, and a table in Apollo</source>
        <translation>它在 Leto 中是文档，在 Apollo 中是表格</translation>
    </message>
    <message>
        <source>make %1 override by key</source>
        <translation>使 %1 按键覆盖</translation>
    </message>
    <message>
        <source>%1: one change gives the whole text and another edits parts of it. Submit them one after the other</source>
        <translation>%1：一个变更给出整个文本，另一个修改其中的部分。请先后分别提交</translation>
    </message>
    <message>
        <source>%1 is a document in this store, but the change was made for a table</source>
        <translation>%1 在此配置库中是文档，而该变更是针对表格生成的</translation>
    </message>
    <message>
        <source>%1 is a table in this store, but the change was made for a document</source>
        <translation>%1 在此配置库中是表格，而该变更是针对文档生成的</translation>
    </message>
    <message>
        <source>Clients cannot parse %1 at %2. A placeholder such as @name@ must be filled in or quoted.</source>
        <translation>客户端无法解析 %1（位于 %2）。@name@ 这样的占位符必须填入实际值或加引号。</translation>
    </message>
    <message>
        <source>Its name already decides whether it is a table or a document</source>
        <translation>它的名称已决定了它是表格还是文档</translation>
    </message>
    <message>
        <source>Only a document can be converted to override by key</source>
        <translation>只有文档可以转换为按键叠加</translation>
    </message>
    <message>
        <source>A gray release cannot convert a document to override by key</source>
        <translation>要让文档按键叠加，必须全量发布</translation>
    </message>
    <message>
        <source>Key %1: only a document has the type raw</source>
        <translation>键 %1：只有文档才有 raw 类型</translation>
    </message>
    <message>
        <source>The document has a syntax error at line %1, column %2. It may hold secrets, so it is not quoted</source>
        <translation>文档在第 %1 行第 %2 列有语法错误。它可能含有敏感值，因此不引用原文</translation>
    </message>
    <message>
        <source>The change was made against an earlier text, which does not parse and may hold secrets. Make it again</source>
        <translation>该变更基于较早的文本，那份文本无法解析且可能含有敏感值。请重新生成变更</translation>
    </message>
    <message>
        <source>%1 is a document, whose only item is %2</source>
        <translation>%1 是文档，它唯一的配置项是 %2</translation>
    </message>
    <message>
        <source>An edit of lines takes the place of a secret. Set or delete its key instead</source>
        <translation>对行的修改占用了敏感值的位置。请改为设置或删除它的键</translation>
    </message>
    <message>
        <source>Key %1: the document&apos;s syntax cannot hold the secret value</source>
        <translation>键 %1：文档的语法无法容纳该敏感值</translation>
    </message>
    <message>
        <source>The document would pass the limit of %1 MiB</source>
        <translation>文档将超过 %1 MiB 的上限</translation>
    </message>
    <message>
        <source>%1 with its gray change</source>
        <translation>%1 及其灰度变更</translation>
    </message>
    <message>
        <source>The gray change of %1 cannot be laid over its release</source>
        <translation>%1 的灰度变更无法叠加到其版本之上</translation>
    </message>
    <message>
        <source>One is a document and the other a table</source>
        <translation>一个是文档，另一个是表格</translation>
    </message>
    <message>
        <source>%1 cannot be laid over %2</source>
        <translation>%1 无法叠加到 %2 之上</translation>
    </message>
    <message>
        <source>The change was made for a document, and %1 is a table</source>
        <translation>该变更是针对文档生成的，而 %1 是表格</translation>
    </message>
    <message>
        <source>The quotation marks around the value of %1 were kept, although some programs remove them</source>
        <translation>%1 的值两侧的引号已保留，但有些程序会去掉它们</translation>
    </message>
    <message>
        <source>The value of %1 keeps what follows &quot;;&quot; or &quot;#&quot;, although some programs take that for a comment</source>
        <translation>%1 的值保留了 &quot;;&quot; 或 &quot;#&quot; 之后的内容，但有些程序会将其视为注释</translation>
    </message>
    <message>
        <source>This Apollo is older than 2.1, so a deletion or a type could go wrong unseen. Leto reads and imports it, and does not write to it</source>
        <translation>此 Apollo 早于 2.1，删除或类型可能出错而不被察觉。Leto 可以读取和导入它，但不向它写入</translation>
    </message>
    <message>
        <source>Apollo lets only someone else release what you have edited.</source>
        <translation>Apollo 只允许其他人发布你编辑过的内容。</translation>
    </message>
    <message>
        <source>The edits are saved in %1, unreleased.</source>
        <translation>编辑已保存在 %1 中，尚未发布。</translation>
    </message>
    <message>
        <source>A colleague can release them in the portal, or submit this same change.</source>
        <translation>同事可以在 Portal 中发布它们，或提交同一个变更。</translation>
    </message>
    <message>
        <source>A new app needs a department, and before 2.5 Apollo does not list them to a token. Create %1 in the portal, sign in, or add ?org=ID to the portal&apos;s URL</source>
        <translation>新应用需要部门，而 2.5 之前的 Apollo 不向令牌列出部门。请在 Portal 中创建 %1，或登录，或在 Portal 的 URL 后加上 ?org=ID</translation>
    </message>
    <message>
        <source>Before 2.2, Apollo does not let a token create an app. Create %1 in the portal, or sign in</source>
        <translation>2.2 之前的 Apollo 不允许令牌创建应用。请在 Portal 中创建 %1，或登录</translation>
    </message>
    <message>
        <source>LETO_TOKEN is set, but no server is named. Set LETO_CONNECT, or give -c. To use your own store, unset LETO_TOKEN</source>
        <translation>已设置 LETO_TOKEN，但没有指定服务器。请设置 LETO_CONNECT 或给出 -c。要使用自己的存储，请取消 LETO_TOKEN</translation>
    </message>
    <message>
        <source>A shell reads %1 as %2, and Node&apos;s dotenv as %3. Say which is meant: --dialect shell or --dialect node</source>
        <translation>shell 把 %1 读作 %2，而 Node 的 dotenv 读作 %3。请指明采用哪一种：--dialect shell 或 --dialect node</translation>
    </message>
    <message>
        <source>Unknown file type. Choose a format: properties, yaml, json, toml, ini, env, shell, csv or tsv</source>
        <translation>无法从名称判断格式。请选择 properties、yaml、json、toml、ini、env、shell、csv 或 tsv</translation>
    </message>
    <message>
        <source>gray change</source>
        <translation>灰度变更</translation>
    </message>
    <message>
        <source>Leto has a gray change of its own</source>
        <translation>Leto 有自己的灰度变更</translation>
    </message>
    <message>
        <source>its environment requires approval</source>
        <translation>它的环境需要审批</translation>
    </message>
    <message>
        <source>The access key %1 has been disabled or deleted in Leto, and stays so</source>
        <translation>访问密钥 %1 已在 Leto 中停用或删除，保持不变</translation>
    </message>
    <message>
        <source>Apollo does not show their secrets</source>
        <translation>Apollo 不显示它们的密钥内容</translation>
    </message>
    <message>
        <source>Its gray change is not as in Apollo: %1</source>
        <translation>它的灰度变更与 Apollo 中的不一致：%1</translation>
    </message>
    <message>
        <source>Its access keys are not as in Apollo: %1</source>
        <translation>它的访问密钥与 Apollo 中的不一致：%1</translation>
    </message>
    <message>
        <source>Before 2.0, an export has no comments, types or order, and still has keys whose deletion is unreleased</source>
        <translation>2.0 之前的导出不含注释、类型和顺序，并且仍含有已删除但未发布的键</translation>
    </message>
    <message>
        <source>A namespace&apos;s description is larger than the limit of %1 MiB</source>
        <translation>命名空间的描述超过了 %1 MiB 的上限</translation>
    </message>
    <message>
        <source>Not imported: the export describes it, and has none of its namespaces</source>
        <translation>未导入：导出中有它的描述，但没有它的任何命名空间</translation>
    </message>
    <message>
        <source>This export does not tell which namespaces are public</source>
        <translation>此导出没有说明哪些命名空间是公共的</translation>
    </message>
    <message>
        <source>Its gray branch, if it has one, is left out: %1</source>
        <translation>它的灰度分支（如果有）未导入：%1</translation>
    </message>
    <message>
        <source>Apollo does not show its rules to a token. Import with a login</source>
        <translation>Apollo 不向令牌显示它的规则。请登录后导入</translation>
    </message>
    <message>
        <source>Its gray branch has edits that no client gets yet, which are left out</source>
        <translation>它的灰度分支有尚未下发给任何客户端的编辑，这些编辑未导入</translation>
    </message>
    <message>
        <source>Apollo does not show access keys to a token. Import with a login</source>
        <translation>Apollo 不向令牌显示访问密钥。请登录后导入</translation>
    </message>
    <message>
        <source>Its access keys, if it has any, are left out: Apollo shows them only to the app&apos;s admins</source>
        <translation>它的访问密钥（如果有）未导入：Apollo 只向应用的管理员显示它们</translation>
    </message>
    <message>
        <source>Not imported: an environment that Apollo cannot list: %1</source>
        <translation>未导入：Apollo 无法列出的环境：%1</translation>
    </message>
    <message>
        <source>Apollo lists this cluster, and gives no namespace of it</source>
        <translation>Apollo 列出了此集群，但没有给出它的任何命名空间</translation>
    </message>
    <message>
        <source>Any environment but %1: Apollo hides one that it cannot reach, and tells only its administrator</source>
        <translation>%1 以外的任何环境：Apollo 会隐藏它连不上的环境，并且只告知它的管理员</translation>
    </message>
    <message>
        <source>Not imported: the portal cannot reach this environment</source>
        <translation>未导入：Portal 连不上此环境</translation>
    </message>
    <message>
        <source>History, users, permissions, and the owners and descriptions of apps and namespaces stay in Apollo</source>
        <translation>历史、用户、权限，以及应用和命名空间的负责人与描述留在 Apollo 中</translation>
    </message>
    <message>
        <source>An earlier import brought it, and Apollo no longer lists it. The portal may be unable to reach this environment</source>
        <translation>它由之前的导入带来，而 Apollo 已不再列出它。Portal 可能连不上此环境</translation>
    </message>
    <message>
        <source>The store is damaged: it should have %1 namespaces, and has %2</source>
        <translation>存储已损坏：应有 %1 个命名空间，实际有 %2 个</translation>
    </message>
    <message>
        <source>%1 has keys that must come back sealed</source>
        <translation>%1 有必须加密后才能恢复的键</translation>
    </message>
    <message>
        <source>It had been closed when the store was restored from a backup</source>
        <translation>从备份恢复存储时，它已经关闭</translation>
    </message>
    <message>
        <source>The backup is from before the key to the secrets was rotated, so the key file must have both keys</source>
        <translation>该备份早于机密所用密钥的轮换，因此密钥文件必须同时含有两个密钥</translation>
    </message>
    <message>
        <source>The store was restored from a backup</source>
        <translation>存储已从备份恢复</translation>
    </message>
    <message>
        <source>The backup is of another store than %1, so it can only replace all of it, accounts and audit log too. To do that, add --with all</source>
        <translation>该备份来自 %1 以外的存储，因此只能替换全部内容，包括账户和审计日志。要这样做，请加上 --with all</translation>
    </message>
    <message>
        <source>%1. A restore keeps those rows, unless you take the backup&apos;s with --with %2</source>
        <translation>%1。恢复会保留这些行，除非用 --with %2 采用备份中的行</translation>
    </message>
    <message>
        <source>The table %1: the row (%2) does not match its checksum</source>
        <translation>表 %1：行（%2）与其校验和不符</translation>
    </message>
    <message>
        <source>The table %1: %2 more rows do not match their checksums</source>
        <translation>表 %1：另有 %2 行与其校验和不符</translation>
    </message>
    <message>
        <source>Cannot use the database %1: it is PostgreSQL %2, and Leto needs 14 or later</source>
        <translation>无法使用数据库 %1：它是 PostgreSQL %2，而 Leto 需要 14 或更高版本</translation>
    </message>
    <message>
        <source>Cannot use the database %1: a pooler in front of it loses LISTEN, by which nodes hear of releases. Connect to PostgreSQL itself, or put the pooler in session mode</source>
        <translation>无法使用数据库 %1：它前面的连接池会丢失 LISTEN，而节点靠它得知发布。请直接连接 PostgreSQL，或把连接池设为会话模式</translation>
    </message>
    <message>
        <source>The store %1 is damaged: its file is empty, but the files beside it show that it has been used. Restore a backup into it, or delete it to start again</source>
        <translation>存储 %1 已损坏：它的文件是空的，但旁边的文件表明它曾被使用。请向其中恢复备份，或删除它重新开始</translation>
    </message>
    <message>
        <source>The target looks like an address, not like a file. Write a server as https://HOST:PORT, and a database as postgresql://USER@HOST:PORT/DATABASE</source>
        <translation>目标看起来是地址，而不是文件。服务器请写成 https://HOST:PORT，数据库请写成 postgresql://USER@HOST:PORT/DATABASE</translation>
    </message>
    <message>
        <source>The store is damaged: a row of its table %1 does not match its checksum</source>
        <translation>存储已损坏：表 %1 中有一行与其校验和不符</translation>
    </message>
    <message>
        <source>There are more values, lists and maps than the limit of %1</source>
        <translation>值、列表和映射的数量超过了 %1 的上限</translation>
    </message>
    <message>
        <source>There are more sections than the limit of %1</source>
        <translation>分节的数量超过了 %1 的上限</translation>
    </message>
    <message>
        <source>There was no namespace %1 at %2</source>
        <translation>命名空间 %1 在 %2 时不存在</translation>
    </message>
    <message>
        <source>Preparing the revert…</source>
        <translation>正在计算需要撤销的内容…</translation>
    </message>
    <message>
        <source>every namespace</source>
        <translation>所有命名空间</translation>
    </message>
    <message>
        <source>%1 of every app</source>
        <translation>所有应用的 %1</translation>
    </message>
    <message>
        <source>%1, only in %2</source>
        <translation>%1（仅限 %2）</translation>
    </message>
    <message>
        <source>Apollo has no record of changes across namespaces</source>
        <translation>Apollo 没有跨命名空间的变更记录</translation>
    </message>
    <message>
        <source>%1 was written by a newer Leto. Upgrade to open it</source>
        <translation>%1 由更新的 Leto 写入。请升级后再打开</translation>
    </message>
    <message>
        <source>%1 is not an export of a Leto store</source>
        <translation>%1 不是 Leto 配置库的导出文件</translation>
    </message>
    <message>
        <source>An export holds one release of each namespace, and can only be read</source>
        <translation>导出文件只含每个命名空间的一个版本，且只能读取</translation>
    </message>
    <message>
        <source>The export is larger than the limit of %1 MiB. Export less</source>
        <translation>导出文件超过 %1 MiB 的上限。请缩小导出范围</translation>
    </message>
    <message>
        <source>Promote from %1 of another store</source>
        <translation>从另一个配置库的 %1 同步</translation>
    </message>
    <message>
        <source>No namespace matches %1</source>
        <translation>没有与 %1 匹配的命名空间</translation>
    </message>
    <message>
        <source>%1 matches %2 namespaces, and at most %3 can be side by side</source>
        <translation>%1 匹配到 %2 个命名空间，但最多只能并排显示 %3 个</translation>
    </message>
    <message>
        <source>The layout of %1 is not clear. Name it: spring (APP-PROFILE.yml), helm (APP/values-ENV.yaml), tree (APP/ENV/FILE), or a pattern such as {env}/{app}.yml</source>
        <translation>无法判断 %1 的目录结构。请指定 spring（APP-PROFILE.yml）、helm（APP/values-ENV.yaml）、tree（APP/ENV/FILE），或 {env}/{app}.yml 这样的模式</translation>
    </message>
    <message>
        <source>%1 looks like a folder of several apps, as APP/ENV/FILE. Import it with the layout tree or, if it is all %2, with a layout that says so, such as {env}/{cluster}/{namespace}</source>
        <translation>%1 看起来是按 APP/ENV/FILE 存放多个应用的文件夹。请用目录结构 tree 导入；如果其中的内容都属于 %2，请用能表明这一点的目录结构，例如 {env}/{cluster}/{namespace}</translation>
    </message>
    <message>
        <source>%1 is not a folder, so it has no layout</source>
        <translation>%1 不是文件夹，因此没有目录结构</translation>
    </message>
    <message>
        <source>Import %1</source>
        <translation>导入 %1</translation>
    </message>
    <message>
        <source>%1 was left out: the layout has no folder there</source>
        <translation>已跳过 %1：按此目录结构，该处不应有文件夹</translation>
    </message>
    <message>
        <source>%1 was left out: the layout has no place for it</source>
        <translation>已跳过 %1：此目录结构中没有它的位置</translation>
    </message>
    <message>
        <source>%1 would be exported as %2</source>
        <translation>%1 导出时将写为 %2</translation>
    </message>
    <message>
        <source>The layout has no place for any of these namespaces. The layout tree has one for all</source>
        <translation>此目录结构无法容纳其中任何一个命名空间。目录结构 tree 可以容纳全部</translation>
    </message>
    <message>
        <source>%1 is not a layout. Give spring, helm, tree, or a path within the folder that has {app}, such as {app}/{env}/{namespace}</source>
        <translation>%1 不是目录结构。请指定 spring、helm、tree，或文件夹内含有 {app} 的路径，例如 {app}/{env}/{namespace}</translation>
    </message>
    <message>
        <source>The layout %1 can name only {app}, {env}, {cluster} and {namespace}</source>
        <translation>目录结构 %1 中只能使用 {app}、{env}、{cluster} 和 {namespace}</translation>
    </message>
    <message>
        <source>A folder holds one app or one environment: give APP or APP/ENV, or else a layout</source>
        <translation>一个文件夹对应一个应用或一个环境：请填写“应用”或“应用/环境”，或者指定目录结构</translation>
    </message>
    <message>
        <source>There are more remarks than the limit of %1</source>
        <translation>审阅意见的数量超过 %1 条的上限</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>审阅</translation>
    </message>
    <message>
        <source>The reviewers have rejected all of the plan</source>
        <translation>审阅人已驳回此计划的全部内容</translation>
    </message>
    <message>
        <source>%1 is not a pattern of addresses: write one like */prod or shop/*/application</source>
        <translation>%1 不是地址模式：应写成 */prod 或 shop/*/application 这样的形式</translation>
    </message>
    <message>
        <source>Someone else changed %1</source>
        <translation>他人已修改 %1</translation>
    </message>
    <message>
        <source>%1 changed %2 in release %3, at %4</source>
        <translation>%1 于 %4 在版本 %3 中修改了 %2</translation>
    </message>
    <message>
        <source>%1 deleted %2 in release %3, at %4</source>
        <translation>%1 于 %4 在版本 %3 中删除了 %2</translation>
    </message>
    <message>
        <source>%1 accepted it</source>
        <translation>%1 已接受</translation>
    </message>
    <message>
        <source>%1 rejected it: %2</source>
        <translation>%1 已驳回：%2</translation>
    </message>
    <message>
        <source>accepted all</source>
        <translation>全部接受</translation>
    </message>
    <message>
        <source>rejected %1</source>
        <translation>驳回 %1 项</translation>
    </message>
    <message>
        <source>%1, %2: %3</source>
        <translation>%1，%2：%3</translation>
    </message>
    <message>
        <source>%1, %2, before the plan was edited: %3</source>
        <translation>%1，%2（计划修改之前）：%3</translation>
    </message>
    <message>
        <source>The reviewer</source>
        <translation>审阅人</translation>
    </message>
    <message>
        <source>A review needs the reviewer&apos;s name</source>
        <translation>审阅须填写审阅人的姓名</translation>
    </message>
    <message>
        <source>%1 environments</source>
        <translation>%1 个环境</translation>
    </message>
    <message>
        <source>%1 apps</source>
        <translation>%1 个应用</translation>
    </message>
    <message>
        <source>approved by %1</source>
        <translation>由 %1 批准</translation>
    </message>
    <message>
        <source>released by %1</source>
        <translation>由 %1 发布</translation>
    </message>
    <message>
        <source>on behalf of %1</source>
        <translation>代表 %1</translation>
    </message>
    <message>
        <source>%1 is not a time. Write one like &quot;2027-03-01 08:00&quot;, 2027-03-01T08:00Z or %2</source>
        <translation>%1 不是时间。应写成“2027-03-01 08:00”、2027-03-01T08:00Z 或 %2 这样的形式</translation>
    </message>
    <message>
        <source>The clocks change then, so %1 comes twice or never. Add an offset, such as +01:00</source>
        <translation>当时正值时钟调整，%1 会出现两次或并不存在。请加上时区偏移，例如 +01:00</translation>
    </message>
    <message>
        <source>%1 is not a duration such as 30s, 5m or 1h</source>
        <translation>%1 不是 30s、5m 或 1h 这样的时长</translation>
    </message>
    <message>
        <source>In the replacement, a backslash must be followed by another, by n, t or $, or by a digit from 0 to %1 for the match or one of its groups</source>
        <translation>在替换内容中，反斜杠后须跟另一个反斜杠、n、t 或 $，或跟 0 到 %1 的数字来表示整个匹配或其中的分组</translation>
    </message>
    <message>
        <source>%1: what was taken out of its gray change does not come back.</source>
        <translation>%1：已从其灰度变更中移除的内容不会恢复。</translation>
    </message>
    <message>
        <source>%1: its gray change has been changed or ended since, and stays as it is.</source>
        <translation>%1：其灰度变更此后已被修改或已结束，将保持不变。</translation>
    </message>
    <message>
        <source>%1 stays deleted: another namespace has its address now.</source>
        <translation>%1 仍保持删除状态：它的地址已被另一个命名空间占用。</translation>
    </message>
    <message>
        <source>%1 has been deleted since, and stays deleted.</source>
        <translation>%1 此后已被删除，将保持删除状态。</translation>
    </message>
    <message>
        <source>%1 is not deleted, since it has later changes.</source>
        <translation>%1 此后还有其他变更，因此不会删除。</translation>
    </message>
    <message>
        <source>%1 may not view all that the change did, and can revert it only in a named app or namespace</source>
        <translation>%1 无权查看此变更的全部内容，只能在指定的应用或命名空间内还原</translation>
    </message>
    <message>
        <source>The change %1 did nothing in %2</source>
        <translation>变更 %1 没有改动 %2 中的任何内容</translation>
    </message>
    <message>
        <source>Revert %1: %2</source>
        <translation>还原 %1：%2</translation>
    </message>
    <message>
        <source>Revert part of %1: %2</source>
        <translation>部分还原 %1：%2</translation>
    </message>
    <message>
        <source>Nothing of the change %1 is left to revert. %2</source>
        <translation>变更 %1 已没有可还原的内容。%2</translation>
    </message>
    <message>
        <source>There was no namespace in %1 at %2</source>
        <translation>在 %2 时，%1 中没有命名空间</translation>
    </message>
    <message>
        <source>%1 has been deleted and created again since, and stays as it is.</source>
        <translation>%1 此后被删除并重新创建，将保持不变。</translation>
    </message>
    <message>
        <source>%1 keeps its gray change, without the keys that are rolled back.</source>
        <translation>%1 的灰度变更将保留，但不再包含被回滚的键。</translation>
    </message>
    <message>
        <source>%1 had no release then, and gets an empty one.</source>
        <translation>%1 当时尚未发布，将为其发布一个空版本。</translation>
    </message>
    <message>
        <source>Roll back to %1</source>
        <translation>回滚到 %1</translation>
    </message>
    <message>
        <source>%1 changes have an id that starts with %2. Give more of it</source>
        <translation>有 %1 个变更的 ID 以 %2 开头。请提供更多字符</translation>
    </message>
    <message>
        <source>There is no change %1. Give at least 8 characters of its id</source>
        <translation>变更 %1 不存在。请至少提供其 ID 的前 8 个字符</translation>
    </message>
    <message>
        <source>Only the store&apos;s owner decides how long records are kept. Run this on the store itself, with letoctl -c STORE</source>
        <translation>只有配置库的所有者才能决定记录的保留期限。请用 letoctl -c STORE 直接对配置库执行此操作</translation>
    </message>
    <message>
        <source>Records can be kept for 1 to %1 days, or forever</source>
        <translation>记录可保留 1 到 %1 天，或永久保留</translation>
    </message>
    <message>
        <source>A change with the id %1 was released at %2, and its receipt is no longer kept. Nothing was written</source>
        <translation>ID 为 %1 的变更已于 %2 发布，其回执已不再保留。未写入任何内容</translation>
    </message>
    <message>
        <source>Ask for a scope or for what has changed, not for both</source>
        <translation>只能请求某个范围或有变动的内容，不能同时请求两者</translation>
    </message>
    <message>
        <source>%1: %2. Nothing was released</source>
        <translation>%1：%2。未发布任何内容</translation>
    </message>
    <message>
        <source>%1 of these keys have changed since. Nothing was released</source>
        <translation>其中 %1 个键在此期间已被修改，未发布任何内容</translation>
    </message>
    <message>
        <source>A reviewer has rejected entries of this plan. Use the window or letoctl to submit the rest</source>
        <translation>此计划中有变更项已被审阅人驳回。可通过窗口或 letoctl 提交其余内容</translation>
    </message>
    <message>
        <source>An export holds secrets sealed, and only the store that it came from can open them</source>
        <translation>导出文件中的敏感值已加密，只有其来源配置库才能解密</translation>
    </message>
    <message>
        <source>this takes a name, and no pattern with *</source>
        <translation>此处需要名称，不能使用带 * 的模式</translation>
    </message>
    <message>
        <source>Give one address, or plans; see leto --help</source>
        <translation>请给出一个地址，或若干计划文件；参见 leto --help</translation>
    </message>
    <message>
        <source>Already applied.</source>
        <translation>已生效，无需再次发布。</translation>
    </message>
    <message>
        <source>Deleted %1 namespaces.</source>
        <translation>已删除 %1 个命名空间。</translation>
    </message>
    <message>
        <source>The change is live in %1 namespaces.</source>
        <translation>变更已在 %1 个命名空间生效。</translation>
    </message>
    <message>
        <source>Change %1: %2</source>
        <translation>变更 %1：%2</translation>
    </message>
    <message>
        <source>%1 key was not copied, because your draft has its own edit to it.</source>
        <translation>有 %1 个键未复制，因为草稿中已有对它们的修改。</translation>
    </message>
    <message>
        <source>%1 keys were not copied, because your draft has its own edits to them.</source>
        <translation>有 %1 个键未复制，因为草稿中已有对它们的修改。</translation>
    </message>
    <message>
        <source>current</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>A later release changed these lines too</source>
        <translation>之后的版本也修改了这些行</translation>
    </message>
    <message>
        <source>%1 changed the text in release %2, at %3</source>
        <translation>%1 于 %3 在版本 %2 中修改了文本</translation>
    </message>
    <message>
        <source>1 conflict: %1.</source>
        <translation>1 处冲突：%1。</translation>
    </message>
    <message>
        <source>%1 conflicts. The first: %2.</source>
        <translation>%1 处冲突。第一处：%2。</translation>
    </message>
    <message>
        <source>rename %1</source>
        <translation>重命名 %1</translation>
    </message>
    <message>
        <source>This system cannot have a file named %1. Export %2 by itself, under another name</source>
        <translation>本系统不能创建名为 %1 的文件。请单独导出 %2，并换一个文件名</translation>
    </message>
    <message>
        <source>Leto on Windows cannot open a PostgreSQL store directly. Connect to the letod that serves it</source>
        <translation>Windows 版 Leto 不能直接打开 PostgreSQL 配置库。请连接到为它提供服务的 letod</translation>
    </message>
    <message>
        <source>its certificate is not from an authority in the CA file</source>
        <translation>其证书不是由 CA 文件中的机构签发的</translation>
    </message>
    <message>
        <source>everything</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Done, but %1 matches no namespace yet. Check the spelling.</source>
        <translation>已完成，但 %1 目前不匹配任何命名空间。请检查拼写。</translation>
    </message>
    <message>
        <source>%1 is not a link to a proposal, such as https://leto.example.com/proposals/12</source>
        <translation>%1 不是申请的链接，正确的链接形如 https://leto.example.com/proposals/12</translation>
    </message>
    <message>
        <source>Give a link by itself; see leto --help</source>
        <translation>链接须单独给出；参见 leto --help</translation>
    </message>
    <message>
        <source>A proposal to open, such as https://leto.example.com/proposals/12.</source>
        <translation>要打开的申请，例如 https://leto.example.com/proposals/12。</translation>
    </message>
    <message>
        <source>It needs %1.</source>
        <translation>需要 %1。</translation>
    </message>
    <message>
        <source>Approved by %1.</source>
        <translation>已由 %1 批准。</translation>
    </message>
    <message>
        <source>Approved by %1. It still needs %2.</source>
        <translation>已由 %1 批准。还需要 %2。</translation>
    </message>
    <message>
        <source>%1 Choose a later time.</source>
        <translation>%1请选择更晚的时间。</translation>
    </message>
    <message>
        <source>audit</source>
        <translation>审计</translation>
    </message>
    <message>
        <source>You do not have the %1 role on anything.</source>
        <translation>你在任何范围内都没有“%1”角色。</translation>
    </message>
    <message>
        <source>The token that you signed in with may not reveal secrets.</source>
        <translation>你登录所用的令牌不能显示敏感值的明文。</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>HTTP %1, but not the answer that %2 gives</source>
        <translation>HTTP %1，但不是 %2 应有的应答</translation>
    </message>
    <message>
        <source>Refused by %1 with code %2: %3</source>
        <translation>被 %1 拒绝，错误码 %2：%3</translation>
    </message>
    <message>
        <source>%1 opened proposal %2</source>
        <translation>%1 发起了申请 %2</translation>
    </message>
    <message>
        <source>%1 commented on proposal %2</source>
        <translation>%1 评论了申请 %2</translation>
    </message>
    <message>
        <source>%1 approved proposal %2</source>
        <translation>%1 批准了申请 %2</translation>
    </message>
    <message>
        <source>%1 rejected proposal %2</source>
        <translation>%1 驳回了申请 %2</translation>
    </message>
    <message>
        <source>%1 withdrew proposal %2</source>
        <translation>%1 撤回了申请 %2</translation>
    </message>
    <message>
        <source>%1 revised proposal %2</source>
        <translation>%1 修订了申请 %2</translation>
    </message>
    <message>
        <source>%1 scheduled proposal %2</source>
        <translation>%1 为申请 %2 设置了定时发布</translation>
    </message>
    <message>
        <source>%1 cancelled the schedule of proposal %2</source>
        <translation>%1 取消了申请 %2 的定时发布</translation>
    </message>
    <message>
        <source>Proposal %1 is held: it was not released at its time</source>
        <translation>申请 %1 已搁置：未能按时发布</translation>
    </message>
    <message>
        <source>%1 released proposal %2</source>
        <translation>%1 发布了申请 %2</translation>
    </message>
    <message>
        <source>%1 approved access key %2 for %3</source>
        <translation>%1 批准了 %3 的访问密钥 %2</translation>
    </message>
    <message>
        <source>%1 proposed access key %2 for %3</source>
        <translation>%1 申请了 %3 的访问密钥 %2</translation>
    </message>
    <message>
        <source>%1 sent a test</source>
        <translation>%1 发送了一条测试消息</translation>
    </message>
    <message>
        <source>%1 released a change</source>
        <translation>%1 发布了一个变更</translation>
    </message>
    <message>
        <source>%1, as an emergency</source>
        <translation>%1（紧急发布）</translation>
    </message>
    <message>
        <source>Still needs %1</source>
        <translation>还需要 %1</translation>
    </message>
    <message>
        <source>%1 more namespace</source>
        <translation>另有 %1 个命名空间</translation>
    </message>
    <message>
        <source>%1 more namespaces</source>
        <translation>另有 %1 个命名空间</translation>
    </message>
    <message>
        <source>The host is not a public address. Whoever owns the store can open its network to webhooks with: letoctl -c STORE webhook allow NETWORK</source>
        <translation>该主机不是公网地址。配置库的所有者可用此命令向 Webhook 开放其网段：letoctl -c STORE webhook allow NETWORK</translation>
    </message>
    <message>
        <source>The identity provider sent the browser back with no code.</source>
        <translation>身份提供方让浏览器返回时没有附带授权码。</translation>
    </message>
    <message>
        <source>The identity provider did not sign you in: %1</source>
        <translation>身份提供方未允许你登录：%1</translation>
    </message>
    <message>
        <source>The identity provider is too slow to confirm everyone</source>
        <translation>身份提供方太慢，无法确认所有人</translation>
    </message>
    <message>
        <source>%1 is from another identity provider</source>
        <translation>%1 来自另一个身份提供方</translation>
    </message>
    <message>
        <source>The first line of %1 is empty</source>
        <translation>%1 的第一行为空</translation>
    </message>
    <message>
        <source>The directory refuses the account with which Leto searches it</source>
        <translation>目录服务拒绝了 Leto 用于查询的账号</translation>
    </message>
    <message>
        <source>The directory shows Leto neither entryUUID nor objectGUID of this person</source>
        <translation>目录服务未向 Leto 提供此人的 entryUUID 或 objectGUID</translation>
    </message>
    <message>
        <source>Write the directory as ldaps://HOST, or as ldap://HOST for StartTLS</source>
        <translation>目录服务应写成 ldaps://HOST；使用 StartTLS 时写成 ldap://HOST</translation>
    </message>
    <message>
        <source>Write the directory&apos;s filter in parentheses, such as (ou=engineering)</source>
        <translation>目录服务的过滤条件须写在括号内，例如 (ou=engineering)</translation>
    </message>
    <message>
        <source>%1 is not the URL of a directory: %2</source>
        <translation>%1 不是目录服务的 URL：%2</translation>
    </message>
    <message>
        <source>TLS for the directory cannot be set up with the authorities in %1</source>
        <translation>无法用 %1 中的证书颁发机构为目录服务建立 TLS</translation>
    </message>
    <message>
        <source>The directory offers no TLS, or its certificate is not trusted or is for another name</source>
        <translation>目录服务不支持 TLS，或其证书不受信任，或证书属于其他名称</translation>
    </message>
    <message>
        <source>The directory did not answer within %1 s</source>
        <translation>目录服务在 %1 秒内没有应答</translation>
    </message>
    <message>
        <source>The directory cannot be reached</source>
        <translation>无法连接目录服务</translation>
    </message>
    <message>
        <source>The directory failed: %1</source>
        <translation>目录服务出错：%1</translation>
    </message>
    <message>
        <source>The directory has no %1, or does not let Leto read it</source>
        <translation>目录服务中没有 %1，或不允许 Leto 读取</translation>
    </message>
    <message>
        <source>The identity provider&apos;s ID token is refused: %1</source>
        <translation>身份提供方的 ID 令牌被拒绝：%1</translation>
    </message>
    <message>
        <source>it is missing, encrypted or malformed</source>
        <translation>令牌缺失、已加密或格式错误</translation>
    </message>
    <message>
        <source>its algorithm is %1, and Leto takes only RS, PS and ES</source>
        <translation>其算法为 %1，而 Leto 只接受 RS、PS 和 ES</translation>
    </message>
    <message>
        <source>its signature is not from one of the provider&apos;s keys</source>
        <translation>其签名不是由身份提供方的密钥生成的</translation>
    </message>
    <message>
        <source>its issuer is %1</source>
        <translation>其签发者为 %1</translation>
    </message>
    <message>
        <source>its audience is %1, or it was issued to another client</source>
        <translation>其受众为 %1，或它是签发给其他客户端的</translation>
    </message>
    <message>
        <source>it has expired. Check the server&apos;s clock</source>
        <translation>它已过期。请检查服务器的时钟</translation>
    </message>
    <message>
        <source>it is not valid yet. Check the server&apos;s clock</source>
        <translation>它尚未生效。请检查服务器的时钟</translation>
    </message>
    <message>
        <source>its nonce is that of another sign-in</source>
        <translation>其 nonce 属于另一次登录</translation>
    </message>
    <message>
        <source>it names no person</source>
        <translation>它没有指明用户</translation>
    </message>
    <message>
        <source>The identity provider refused: %1</source>
        <translation>身份提供方已拒绝：%1</translation>
    </message>
    <message>
        <source>Write the parameter %1 as NAME=VALUE</source>
        <translation>参数 %1 应写成 NAME=VALUE</translation>
    </message>
    <message>
        <source>%1 does not give the identity provider&apos;s JSON: HTTP status %2</source>
        <translation>%1 未返回身份提供方的 JSON：HTTP 状态 %2</translation>
    </message>
    <message>
        <source>The identity provider calls its issuer %1, and letod was started with %2</source>
        <translation>身份提供方自称的签发者为 %1，而 letod 启动时指定的是 %2</translation>
    </message>
    <message>
        <source>The identity provider has no %1</source>
        <translation>身份提供方没有 %1</translation>
    </message>
    <message>
        <source>The identity provider&apos;s user info is about another person</source>
        <translation>身份提供方返回的用户信息属于另一个人</translation>
    </message>
    <message>
        <source>The identity provider gave no refresh token, so people must sign in again and again. Allow the client offline_access</source>
        <translation>身份提供方未提供刷新令牌，用户将不得不反复登录。请为该客户端允许 offline_access</translation>
    </message>
    <message>
        <source>The identity provider&apos;s URL %1 is not an https URL</source>
        <translation>身份提供方的 URL %1 不是 https URL</translation>
    </message>
    <message>
        <source>The identity provider&apos;s reply is larger than %1 bytes</source>
        <translation>身份提供方的应答超过 %1 字节</translation>
    </message>
    <message>
        <source>The identity provider did not answer within %1 s</source>
        <translation>身份提供方在 %1 秒内没有应答</translation>
    </message>
    <message>
        <source>The identity provider cannot be reached: %1</source>
        <translation>无法连接身份提供方：%1</translation>
    </message>
    <message>
        <source>The identity provider failed with HTTP status %1</source>
        <translation>身份提供方出错，HTTP 状态 %1</translation>
    </message>
    <message>
        <source>the calls to the identity provider</source>
        <translation>对身份提供方的调用</translation>
    </message>
    <message>
        <source>This server has no single sign-on. Sign in with a name and a password</source>
        <translation>此服务器未启用单点登录。请用用户名和密码登录</translation>
    </message>
    <message>
        <source>Give an S256 challenge, and a port from 1024 to 65535</source>
        <translation>请提供 S256 challenge 和 1024 至 65535 之间的端口</translation>
    </message>
    <message>
        <source>The access key %1 works only once it has been approved</source>
        <translation>访问密钥 %1 须获批准后才能使用</translation>
    </message>
    <message>
        <source>The description</source>
        <translation>描述</translation>
    </message>
    <message>
        <source>%1 is neither a name nor an email address of up to %2 characters</source>
        <translation>%1 既不是名称，也不是不超过 %2 个字符的邮箱地址</translation>
    </message>
    <message>
        <source>only %1</source>
        <translation>仅限 %1</translation>
    </message>
    <message>
        <source>without revealing</source>
        <translation>不可显示明文</translation>
    </message>
    <message>
        <source>%1 approval</source>
        <translation>%1 人批准</translation>
    </message>
    <message>
        <source>%1 approvals</source>
        <translation>%1 人批准</translation>
    </message>
    <message>
        <source>%1 from @%2</source>
        <translation>%1（来自 @%2）</translation>
    </message>
    <message>
        <source>Everything is frozen until %1</source>
        <translation>全部已封版，直到 %1</translation>
    </message>
    <message>
        <source>%1 is frozen until %2</source>
        <translation>%1 已封版，直到 %2</translation>
    </message>
    <message>
        <source>Access keys whose secrets they may know: %1</source>
        <translation>该用户可能知道其 Secret 的访问密钥：%1</translation>
    </message>
    <message>
        <source>Webhooks that they added, which are still called: %1</source>
        <translation>该用户添加且仍会被调用的 Webhook：%1</translation>
    </message>
    <message>
        <source>Proposals that they scheduled, which will be held: %1</source>
        <translation>该用户设置了定时发布、届时将被搁置的申请：%1</translation>
    </message>
    <message>
        <source>Proposals on which their approval no longer counts: %1</source>
        <translation>该用户的批准不再计入的申请：%1</translation>
    </message>
    <message>
        <source>Their own open proposals: %1</source>
        <translation>该用户自己尚未关闭的申请：%1</translation>
    </message>
    <message>
        <source>needs %1</source>
        <translation>需要 %1</translation>
    </message>
    <message>
        <source>approved, and not released yet</source>
        <translation>已批准，尚未发布</translation>
    </message>
    <message>
        <source>open</source>
        <translation>未关闭</translation>
    </message>
    <message>
        <source>Proposed</source>
        <translation>申请时间</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Approved by</source>
        <translation>批准人</translation>
    </message>
    <message>
        <source>commented</source>
        <translation>发表了评论</translation>
    </message>
    <message>
        <source>approved</source>
        <translation>已批准</translation>
    </message>
    <message>
        <source>rejected</source>
        <translation>已驳回</translation>
    </message>
    <message>
        <source>withdrew it</source>
        <translation>已撤回</translation>
    </message>
    <message>
        <source>revised it</source>
        <translation>已修订</translation>
    </message>
    <message>
        <source>released it</source>
        <translation>已发布</translation>
    </message>
    <message>
        <source>scheduled it</source>
        <translation>设置了定时发布</translation>
    </message>
    <message>
        <source>unscheduled it</source>
        <translation>取消了定时发布</translation>
    </message>
    <message>
        <source>had it held</source>
        <translation>的定时发布被搁置</translation>
    </message>
    <message>
        <source>Discussion</source>
        <translation>讨论</translation>
    </message>
    <message>
        <source>Another person must approve your proposal.</source>
        <translation>你的申请须由他人批准。</translation>
    </message>
    <message>
        <source>You have approved it.</source>
        <translation>你已批准。</translation>
    </message>
    <message>
        <source>Approving takes the role release on all of its namespaces.</source>
        <translation>批准需要在其所有命名空间上拥有“发布”角色。</translation>
    </message>
    <message>
        <source>The approval that it needs is not yours to give.</source>
        <translation>它所需的批准不能由你给出。</translation>
    </message>
    <message>
        <source>Your comment</source>
        <translation>你的评论</translation>
    </message>
    <message>
        <source>Approve</source>
        <translation>批准</translation>
    </message>
    <message>
        <source>Reject</source>
        <translation>驳回</translation>
    </message>
    <message>
        <source>Comment</source>
        <translation>评论</translation>
    </message>
    <message>
        <source>Sign in to Leto</source>
        <translation>登录 Leto</translation>
    </message>
    <message>
        <source>Sign in with SSO</source>
        <translation>使用单点登录</translation>
    </message>
    <message>
        <source>User name</source>
        <translation>用户名</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>密码</translation>
    </message>
    <message>
        <source>New password</source>
        <translation>新密码</translation>
    </message>
    <message>
        <source>New password again</source>
        <translation>再次输入新密码</translation>
    </message>
    <message>
        <source>Sign in</source>
        <translation>登录</translation>
    </message>
    <message>
        <source>Use a password</source>
        <translation>使用密码</translation>
    </message>
    <message>
        <source>Use a token</source>
        <translation>使用令牌</translation>
    </message>
    <message>
        <source>Token</source>
        <translation>令牌</translation>
    </message>
    <message>
        <source>Signed in as %1</source>
        <translation>已登录为 %1</translation>
    </message>
    <message>
        <source>Open in Leto</source>
        <translation>在 Leto 中打开</translation>
    </message>
    <message>
        <source>Sign out</source>
        <translation>退出登录</translation>
    </message>
    <message>
        <source>Start again</source>
        <translation>重新开始</translation>
    </message>
    <message>
        <source>It cannot be released as it is: %1</source>
        <translation>目前无法发布：%1</translation>
    </message>
    <message>
        <source>This form is from another site, or is out of date. Nothing was done</source>
        <translation>此表单来自其他网站或已过期。未执行任何操作</translation>
    </message>
    <message>
        <source>The two passwords differ</source>
        <translation>两次输入的密码不一致</translation>
    </message>
    <message>
        <source>This sign-in was not begun in this browser, or took too long</source>
        <translation>这次登录不是在此浏览器中发起的，或耗时过长</translation>
    </message>
    <message>
        <source>There is no user %1. For the group, write @%2</source>
        <translation>用户 %1 不存在。如指用户组，请写 @%2</translation>
    </message>
    <message>
        <source>There is no group %1</source>
        <translation>用户组 %1 不存在</translation>
    </message>
    <message>
        <source>%1 is the last admin with a local account: make another first</source>
        <translation>%1 是最后一位拥有本地账号的管理员：请先设置另一位</translation>
    </message>
    <message>
        <source>The provider&apos;s group</source>
        <translation>身份提供方的用户组</translation>
    </message>
    <message>
        <source>The group %1 exists already</source>
        <translation>用户组 %1 已存在</translation>
    </message>
    <message>
        <source>%1 requires approval from %2: change that rule first</source>
        <translation>%1 需要 %2 的批准：请先修改该规则</translation>
    </message>
    <message>
        <source>The members of %1 come from the identity provider: change them there</source>
        <translation>%1 的成员来自身份提供方：请在那里修改</translation>
    </message>
    <message>
        <source>%1 is not a member of %2</source>
        <translation>%1 不是 %2 的成员</translation>
    </message>
    <message>
        <source>This password was set by an admin. Choose one of your own to sign in</source>
        <translation>此密码由管理员设置。请设置你自己的密码后登录</translation>
    </message>
    <message>
        <source>The new password must differ from the one that the admin set</source>
        <translation>新密码不能与管理员设置的密码相同</translation>
    </message>
    <message>
        <source>Setting a password</source>
        <translation>设置密码</translation>
    </message>
    <message>
        <source>%1 is a service account, which has tokens and no password</source>
        <translation>%1 是服务账号，只有令牌，没有密码</translation>
    </message>
    <message>
        <source>The password of %1 is kept by the identity provider</source>
        <translation>%1 的密码由身份提供方保管</translation>
    </message>
    <message>
        <source>The identity provider&apos;s refresh token cannot be sealed</source>
        <translation>无法加密身份提供方的刷新令牌</translation>
    </message>
    <message>
        <source>%1 is disabled in Leto. Ask an admin</source>
        <translation>%1 在 Leto 中已被禁用。请联系管理员</translation>
    </message>
    <message>
        <source>A narrowed token cannot make another. This one is: %1</source>
        <translation>受限令牌不能创建其他令牌。此令牌的限制为：%1</translation>
    </message>
    <message>
        <source>%1 is disabled</source>
        <translation>%1 已被禁用</translation>
    </message>
    <message>
        <source>%1 is a person from the identity provider, and makes their own tokens</source>
        <translation>%1 是来自身份提供方的用户，须自行创建令牌</translation>
    </message>
    <message>
        <source>%1 is a person from the identity provider</source>
        <translation>%1 是来自身份提供方的用户</translation>
    </message>
    <message>
        <source>The identity provider has not confirmed this account lately. Sign in again, or try later</source>
        <translation>身份提供方近期未确认此账号。请重新登录，或稍后再试</translation>
    </message>
    <message>
        <source>%1 takes a token that may reveal secrets, and this one may not</source>
        <translation>%1需要可显示明文的令牌，而此令牌不可以</translation>
    </message>
    <message>
        <source>This takes the role %1 on %2, and the token is narrowed: %3</source>
        <translation>此操作需要 %2 上的“%1”角色，而此令牌受限：%3</translation>
    </message>
    <message>
        <source>%1 requires approval by another person: propose the access key</source>
        <translation>%1 需要他人审批：请为访问密钥发起申请</translation>
    </message>
    <message>
        <source>Making an access key</source>
        <translation>创建访问密钥</translation>
    </message>
    <message>
        <source>The access key %1</source>
        <translation>访问密钥 %1</translation>
    </message>
    <message>
        <source>The access key %1 does not wait for approval</source>
        <translation>访问密钥 %1 不在等待审批</translation>
    </message>
    <message>
        <source>%1 holds the secret of this key, and is disabled. Delete the key</source>
        <translation>%1 持有此密钥的 Secret，且已被禁用。请删除此密钥</translation>
    </message>
    <message>
        <source>The access key %1 still lacks %2</source>
        <translation>访问密钥 %1 还需要 %2</translation>
    </message>
    <message>
        <source>A rule can require 1 to %1 approvals</source>
        <translation>一条规则可要求 1 至 %1 人批准</translation>
    </message>
    <message>
        <source>%1 is a service account: only a person can approve</source>
        <translation>%1 是服务账号：只有人才能批准</translation>
    </message>
    <message>
        <source>%1 is your own: another person must approve it</source>
        <translation>%1 是你自己发起的：须由他人批准</translation>
    </message>
    <message>
        <source>A freeze must end after it begins, which is at %1</source>
        <translation>封版的结束时间必须晚于其开始时间 %1</translation>
    </message>
    <message>
        <source>A store can have at most %1 freezes</source>
        <translation>一个配置库最多可有 %1 个封版</translation>
    </message>
    <message>
        <source>There is no freeze %1</source>
        <translation>封版 %1 不存在</translation>
    </message>
    <message>
        <source>%1 has been disabled, or is no longer confirmed by the identity provider</source>
        <translation>%1 已被禁用，或不再得到身份提供方的确认</translation>
    </message>
    <message>
        <source>Proposal %1 needs approval by another person before it can be scheduled. It lacks %2</source>
        <translation>申请 %1 须经他人批准后才能定时发布。还需要 %2</translation>
    </message>
    <message>
        <source>%1. Choose a later time</source>
        <translation>%1。请选择更晚的时间</translation>
    </message>
    <message>
        <source>Making a secret plain</source>
        <translation>将敏感项改为普通项</translation>
    </message>
    <message>
        <source>Revealing, comparing or copying a secret</source>
        <translation>显示、比较或复制敏感值</translation>
    </message>
    <message>
        <source>%1. Only an admin&apos;s emergency release passes</source>
        <translation>%1。只有管理员的紧急发布可以通过</translation>
    </message>
    <message>
        <source>%1/%2 requires approval by another person, and proposal %3 lacks %4</source>
        <translation>%1/%2 需要他人审批，申请 %3 还需要 %4</translation>
    </message>
    <message>
        <source>Webhooks take the role admin, which %1 does not have</source>
        <translation>管理 Webhook 需要“管理员”角色，而 %1 没有</translation>
    </message>
    <message>
        <source>An app&apos;s admins can add at most %1 webhooks: remove one</source>
        <translation>一个应用的管理员最多可添加 %1 个 Webhook：请先移除一个</translation>
    </message>
    <message>
        <source>The store has so many webhooks that only an admin of everything can add more</source>
        <translation>配置库中的 Webhook 过多，只有全局管理员才能继续添加</translation>
    </message>
    <message>
        <source>The format %1 takes no secret from you: only dingtalk and feishu do</source>
        <translation>%1 格式不需要你提供 Secret：只有 dingtalk 和 feishu 需要</translation>
    </message>
    <message>
        <source>A bot&apos;s secret must be at most %1 printable ASCII characters, with no space</source>
        <translation>机器人的 Secret 最多为 %1 个可打印 ASCII 字符，且不含空格</translation>
    </message>
    <message>
        <source>The store is damaged: it should have %1 rows of approval rules, freezes, rules, access keys and public names, and has %2</source>
        <translation>配置库已损坏：审批规则、封版、规则、访问密钥和公共名称应有 %1 行，实际有 %2 行</translation>
    </message>
    <message>
        <source>Scheduling a change to a secret</source>
        <translation>定时发布对敏感项的变更</translation>
    </message>
    <message>
        <source>Checking a sealed secret against a rule, its type or the plain value that it replaces</source>
        <translation>按规则、类型或被替换的明文值检查已加密的敏感值</translation>
    </message>
    <message>
        <source>Leto&apos;s signed JSON</source>
        <translation>Leto 的签名 JSON</translation>
    </message>
    <message>
        <source>DingTalk</source>
        <translation>钉钉</translation>
    </message>
    <message>
        <source>Feishu</source>
        <translation>飞书</translation>
    </message>
    <message>
        <source>WeCom</source>
        <translation>企业微信</translation>
    </message>
    <message>
        <source>%1 from anyone</source>
        <translation>%1（任何人均可）</translation>
    </message>
    <message>
        <source>Nacos at %1</source>
        <translation>Nacos（%1）</translation>
    </message>
    <message>
        <source>The change waits for review</source>
        <translation>变更等待审阅</translation>
    </message>
    <message>
        <source>Open in browser</source>
        <translation>在浏览器中打开</translation>
    </message>
    <message>
        <source>Copy the branch&apos;s name</source>
        <translation>复制分支名</translation>
    </message>
    <message>
        <source>It is on a branch of its own. Open a pull or merge request for that on your git host.</source>
        <translation>变更已推送到单独的分支。请在 Git 托管平台上为它创建合并请求。</translation>
    </message>
    <message>
        <source>Branch</source>
        <translation>分支</translation>
    </message>
    <message>
        <source>Link</source>
        <translation>链接</translation>
    </message>
    <message>
        <source>No browser could be started. Copy the link.</source>
        <translation>无法启动浏览器。请复制链接。</translation>
    </message>
    <message>
        <source>Copy link</source>
        <translation>复制链接</translation>
    </message>
    <message>
        <source>Apollo cannot restore a namespace</source>
        <translation>Apollo 无法恢复命名空间</translation>
    </message>
    <message>
        <source>In the portal, no edit of this change remains.</source>
        <translation>Portal 中没有留下此变更的任何修改。</translation>
    </message>
    <message>
        <source>left out: %1</source>
        <translation>已略过：%1</translation>
    </message>
    <message>
        <source>The files follow no layout that Leto recognises. Choose one, or give a pattern.</source>
        <translation>无法识别这些文件的目录结构。请选择一种，或输入一个模式。</translation>
    </message>
    <message>
        <source>With the layout %1, %2 of %3 files have an address.</source>
        <translation>按目录结构 %1，%3 个文件中有 %2 个有对应的地址。</translation>
    </message>
    <message>
        <source>With the layout %1 in the folder %2, %3 of %4 files have an address.</source>
        <translation>按文件夹 %2 中的目录结构 %1，%4 个文件中有 %3 个有对应的地址。</translation>
    </message>
    <message>
        <source>%1 has been deleted.</source>
        <translation>%1 已删除。</translation>
    </message>
    <message>
        <source>Someone else wrote first, %1 times in a row</source>
        <translation>连续 %1 次被他人抢先写入</translation>
    </message>
    <message>
        <source>Nothing was released.</source>
        <translation>没有发布任何内容。</translation>
    </message>
    <message>
        <source>Searching</source>
        <translation>正在搜索</translation>
    </message>
    <message>
        <source>%1 is encrypted, and its new value would be stored in clear. Encrypt the value, or delete the key first</source>
        <translation>%1 是加密值，而新值会以明文保存。请先加密新值，或先删除该键</translation>
    </message>
    <message>
        <source>Key %1: a properties file cannot hold it as it is</source>
        <translation>键 %1：properties 文件无法原样保存它</translation>
    </message>
    <message>
        <source>The file&apos;s text is kept in Git LFS, which Leto does not read</source>
        <translation>该文件的内容保存在 Git LFS 中，Leto 不读取 LFS</translation>
    </message>
    <message>
        <source>Leto edits only UTF-8 text</source>
        <translation>Leto 只能编辑 UTF-8 文本</translation>
    </message>
    <message>
        <source>The file is read-only: it is not in UTF-8, and an edit would change its encoding</source>
        <translation>该文件为只读：它不是 UTF-8 编码，编辑会改变其编码</translation>
    </message>
    <message>
        <source>The file is read-only: SOPS has signed it, and would refuse it after an edit. Edit it with sops</source>
        <translation>该文件为只读：它带有 SOPS 签名，编辑后 SOPS 会拒绝它。请用 sops 编辑</translation>
    </message>
    <message>
        <source>Git did not give the whole history of %1. Try again</source>
        <translation>Git 没有给出 %1 的完整历史。请重试</translation>
    </message>
    <message>
        <source>%1 is a tag, which can only be read</source>
        <translation>%1 是标签，只能读取</translation>
    </message>
    <message>
        <source>Git does not know who you are. Set user.name and user.email with &quot;git config --global&quot;</source>
        <translation>Git 不知道你是谁。请用“git config --global”设置 user.name 和 user.email</translation>
    </message>
    <message>
        <source>Git cannot make the commit: %1</source>
        <translation>Git 无法创建提交：%1</translation>
    </message>
    <message>
        <source>The host refuses a push to %1, and one to a side branch failed too</source>
        <translation>托管平台拒绝推送到 %1，推送到新分支也失败了</translation>
    </message>
    <message>
        <source>The host refuses a push to %1, so nothing was released: %2
%3</source>
        <translation>托管平台拒绝推送到 %1，因此没有发布任何内容：%2
%3</translation>
    </message>
    <message>
        <source>The repository has no commit yet, so there is no branch to propose a change to</source>
        <translation>仓库还没有任何提交，因此没有可以申请变更的分支</translation>
    </message>
    <message>
        <source>The host refuses the branch %1: %2</source>
        <translation>托管平台拒绝分支 %1：%2</translation>
    </message>
    <message>
        <source>the layout has no place for it</source>
        <translation>目录结构中没有它的位置</translation>
    </message>
    <message>
        <source>The layout %1 has no file for %2</source>
        <translation>目录结构 %1 中没有与 %2 对应的文件</translation>
    </message>
    <message>
        <source>The file %1 cannot be made: %2 is in its way</source>
        <translation>无法创建文件 %1：与 %2 冲突</translation>
    </message>
    <message>
        <source>The file %1 would not be read back as %2. An environment with an unusual name must be listed in .leto.yaml</source>
        <translation>文件 %1 读回时不会是 %2。名称不常见的环境必须列在 .leto.yaml 中</translation>
    </message>
    <message>
        <source>With the new file, %1 would be read as another app&apos;s</source>
        <translation>有了这个新文件，%1 会被当作另一个应用的文件</translation>
    </message>
    <message>
        <source>Fetching</source>
        <translation>正在获取</translation>
    </message>
    <message>
        <source>Git does not serve the files to clients</source>
        <translation>Git 不向客户端提供这些文件</translation>
    </message>
    <message>
        <source>In a repository, keys stay where the file has them</source>
        <translation>在仓库中，键的顺序以文件为准</translation>
    </message>
    <message>
        <source>A proposal is a branch, which is reviewed and merged on the git host</source>
        <translation>申请就是一个分支，在 Git 托管平台上审阅和合并</translation>
    </message>
    <message>
        <source>Git cannot release at a set time</source>
        <translation>Git 无法定时发布</translation>
    </message>
    <message>
        <source>The git host decides who may read and push</source>
        <translation>谁能读取和推送由 Git 托管平台决定</translation>
    </message>
    <message>
        <source>Git keeps every value for good and in plain text, so it cannot hold a secret</source>
        <translation>Git 以明文永久保存每个值，因此无法保存敏感项</translation>
    </message>
    <message>
        <source>Webhooks are set on the git host</source>
        <translation>Webhook 在 Git 托管平台上设置</translation>
    </message>
    <message>
        <source>A repository is backed up and checked with git</source>
        <translation>仓库用 git 备份和检查</translation>
    </message>
    <message>
        <source>%1 did not accept git&apos;s credential: %2
Leto uses your SSH keys and credential helper. Make &quot;git ls-remote&quot; work there without a prompt, and try again.</source>
        <translation>%1 不接受 git 的凭据：%2
Leto 使用你的 SSH 密钥和凭据助手。请确保“git ls-remote”无需输入即可访问，然后重试。</translation>
    </message>
    <message>
        <source>%1 refuses this: %2</source>
        <translation>%1 拒绝了此操作：%2</translation>
    </message>
    <message>
        <source>There is no repository at %1: %2</source>
        <translation>%1 处没有仓库：%2</translation>
    </message>
    <message>
        <source>%1 has no default branch. Add ?branch=NAME to its URL</source>
        <translation>%1 没有默认分支。请在 URL 后加上 ?branch=NAME</translation>
    </message>
    <message>
        <source>%1 has no branch or tag %2</source>
        <translation>%1 没有分支或标签 %2</translation>
    </message>
    <message>
        <source>Cannot run git. Install Git 2.31 or later, and put it on the PATH</source>
        <translation>无法运行 git。请安装 Git 2.31 或更高版本，并将其加入 PATH</translation>
    </message>
    <message>
        <source>Git failed in Leto&apos;s copy of the repository, %1, which can safely be deleted: %2</source>
        <translation>Git 在 Leto 的仓库副本 %1 中出错，该副本可以放心删除：%2</translation>
    </message>
    <message>
        <source>Write the repository as git+https://HOST/PATH, git+ssh://USER@HOST/PATH or git+file:///PATH</source>
        <translation>仓库地址请写成 git+https://HOST/PATH、git+ssh://USER@HOST/PATH 或 git+file:///PATH</translation>
    </message>
    <message>
        <source>Leave the password out of the repository&apos;s URL. Git takes it from your credential helper</source>
        <translation>请不要在仓库的 URL 中写密码。Git 会从你的凭据助手获取</translation>
    </message>
    <message>
        <source>%1 cannot be the name of a branch or tag</source>
        <translation>%1 不能作为分支或标签的名称</translation>
    </message>
    <message>
        <source>A repository&apos;s URL takes branch=NAME, layout=LAYOUT and folder=PATH, not %1</source>
        <translation>仓库的 URL 可带 branch=NAME、layout=LAYOUT 和 folder=PATH，不能带 %1</translation>
    </message>
    <message>
        <source>%1 is read-only: the repository sends it through the filter %2, which Leto does not run</source>
        <translation>%1 为只读：仓库要求它经过过滤器 %2，而 Leto 不运行过滤器</translation>
    </message>
    <message>
        <source>The commit may or may not have arrived. Submitting the same change again is safe.</source>
        <translation>无法确定提交是否已送达。再次提交同一变更是安全的。</translation>
    </message>
    <message>
        <source>The text %1</source>
        <translation>文本%1</translation>
    </message>
    <message>
        <source>%1 is not a setting that Leto knows, or cannot have this value</source>
        <translation>%1 不是 Leto 认识的设置，或者不能取这个值</translation>
    </message>
    <message>
        <source>This cannot be written into %1 as that is laid out. Edit the file by hand</source>
        <translation>按 %1 现在的排版无法写入这项内容。请手动编辑该文件</translation>
    </message>
    <message>
        <source>Mark %1 as meant to differ</source>
        <translation>将 %1 标记为预期差异</translation>
    </message>
    <message>
        <source>Unmark %1</source>
        <translation>取消 %1 的标记</translation>
    </message>
    <message>
        <source>Set the order and protection of environments</source>
        <translation>设置环境的顺序和保护</translation>
    </message>
    <message>
        <source>Change the rules for all apps</source>
        <translation>修改所有应用的规则</translation>
    </message>
    <message>
        <source>Change the rules of %1</source>
        <translation>修改 %1 的规则</translation>
    </message>
    <message>
        <source>There is no change %1 on %2. Give at least 7 characters of a commit or, if that was merged in, of the merge</source>
        <translation>%2 上没有变更 %1。请给出提交号的至少 7 个字符；若该提交是合并进来的，请给出合并提交</translation>
    </message>
    <message>
        <source>The commit also changed %1 other file, which stays as it is.</source>
        <translation>该提交还修改了另外 %1 个文件，它保持不变。</translation>
    </message>
    <message>
        <source>The commit also changed %1 other files, which stay as they are.</source>
        <translation>该提交还修改了另外 %1 个文件，它们保持不变。</translation>
    </message>
    <message>
        <source>it is a submodule</source>
        <translation>它是子模块</translation>
    </message>
    <message>
        <source>it is a symbolic link</source>
        <translation>它是符号链接</translation>
    </message>
    <message>
        <source>%1 has its address</source>
        <translation>它的地址已被 %1 占用</translation>
    </message>
    <message>
        <source>The layout of the repository&apos;s files is not clear. Add ?layout=spring, helm or tree to its URL, or a pattern such as ?layout={env}/{app}.yml</source>
        <translation>无法确定仓库的目录结构。请在 URL 后加上 ?layout=spring、helm 或 tree，或者 ?layout={env}/{app}.yml 这样的模式</translation>
    </message>
    <message>
        <source>The repository does not have this namespace</source>
        <translation>仓库中没有这个命名空间</translation>
    </message>
    <message>
        <source>%1: Leto serves encrypted values as they are. Set these again as secrets: %2</source>
        <translation>%1：Leto 会原样下发加密值。请把这些键重新设置为敏感项：%2</translation>
    </message>
    <message>
        <source>%1: a table has no sections. Move these keys to their environment: %2</source>
        <translation>%1：表格没有分段。请把这些键移到各自的环境：%2</translation>
    </message>
    <message>
        <source>The source is this very store</source>
        <translation>来源就是当前这个配置库</translation>
    </message>
    <message>
        <source>Move in from %1</source>
        <translation>从 %1 迁入</translation>
    </message>
    <message>
        <source>%1: the secret %2 is left out. Promote it by name</source>
        <translation>%1：敏感项 %2 已略过。请按名称同步它</translation>
    </message>
    <message>
        <source>Nacos has no namespace %1. Create it in the console first</source>
        <translation>Nacos 中没有命名空间 %1。请先在控制台创建</translation>
    </message>
    <message>
        <source>The layout %1 has no data id for %2</source>
        <translation>目录结构 %1 中没有与 %2 对应的 Data ID</translation>
    </message>
    <message>
        <source>%1 has been deleted</source>
        <translation>%1 已被删除</translation>
    </message>
    <message>
        <source>Someone else has just changed it</source>
        <translation>其他人刚刚修改了它</translation>
    </message>
    <message>
        <source>Nacos needs you to sign in</source>
        <translation>Nacos 需要你登录</translation>
    </message>
    <message>
        <source>Nacos does not accept the token. Sign in again: %1</source>
        <translation>Nacos 不接受该令牌。请重新登录：%1</translation>
    </message>
    <message>
        <source>%1 is not Nacos&apos;s API, or is not working: HTTP status %2</source>
        <translation>%1 不是 Nacos 的 API，或者未正常工作：HTTP 状态 %2</translation>
    </message>
    <message>
        <source>Nacos answered %1: %2</source>
        <translation>Nacos 返回 %1：%2</translation>
    </message>
    <message>
        <source>Nacos does not accept this name and password</source>
        <translation>Nacos 不接受这个用户名和密码</translation>
    </message>
    <message>
        <source>%1 offers no sign-in with a password</source>
        <translation>%1 不提供密码登录</translation>
    </message>
    <message>
        <source>Listing</source>
        <translation>正在列出</translation>
    </message>
    <message>
        <source>Nacos has no proposals. Pass a plan file around instead</source>
        <translation>Nacos 没有申请功能。请改为传递计划文件</translation>
    </message>
    <message>
        <source>Nacos writes one document at a time, and each is live at once</source>
        <translation>Nacos 逐个写入文档，每个文档写入后立即生效</translation>
    </message>
    <message>
        <source>Nacos has no record of changes across documents</source>
        <translation>Nacos 没有跨文档的变更记录</translation>
    </message>
    <message>
        <source>Nacos does not list deleted documents. Restore one from the history in its console</source>
        <translation>Nacos 不列出已删除的文档。请在其控制台的历史版本中恢复</translation>
    </message>
    <message>
        <source>On Nacos, keys stay where the document has them</source>
        <translation>在 Nacos 上，键的顺序以文档为准</translation>
    </message>
    <message>
        <source>Nacos has no place to keep marks</source>
        <translation>Nacos 没有地方保存标记</translation>
    </message>
    <message>
        <source>Nacos&apos;s namespaces are set in its console</source>
        <translation>Nacos 的命名空间在其控制台中设置</translation>
    </message>
    <message>
        <source>Nacos cannot release at a set time</source>
        <translation>Nacos 无法定时发布</translation>
    </message>
    <message>
        <source>Nacos&apos;s users and permissions are in its console</source>
        <translation>Nacos 的用户和权限在其控制台中管理</translation>
    </message>
    <message>
        <source>Nacos&apos;s beta releases are managed in its console</source>
        <translation>Nacos 的 Beta 发布在其控制台中管理</translation>
    </message>
    <message>
        <source>On Nacos, each client names the documents that it shares</source>
        <translation>在 Nacos 上，共享哪些文档由各客户端自行指定</translation>
    </message>
    <message>
        <source>Nacos&apos;s listeners are listed in its console</source>
        <translation>Nacos 的监听者在其控制台中查看</translation>
    </message>
    <message>
        <source>Nacos shows every value to whoever may read it, so it cannot hold a secret</source>
        <translation>Nacos 向有读权限的人显示所有值，因此无法保存敏感项</translation>
    </message>
    <message>
        <source>Nacos has no place to keep rules</source>
        <translation>Nacos 没有地方保存规则</translation>
    </message>
    <message>
        <source>Nacos has no webhooks that Leto can set</source>
        <translation>Nacos 没有 Leto 可以设置的 Webhook</translation>
    </message>
    <message>
        <source>Nacos is backed up and checked through its database</source>
        <translation>Nacos 通过其数据库备份和检查</translation>
    </message>
    <message>
        <source>Nacos does not have this document</source>
        <translation>Nacos 中没有这个文档</translation>
    </message>
    <message>
        <source>%1: Nacos cannot hold an empty text</source>
        <translation>%1：Nacos 无法保存空文本</translation>
    </message>
    <message>
        <source>%1 does not answer as Nacos does. Give the port of its API, usually 8848, and its path if that is not /nacos</source>
        <translation>%1 的响应不像 Nacos。请给出其 API 端口（通常是 8848）；若路径不是 /nacos，也请给出路径</translation>
    </message>
    <message>
        <source>Nacos %1 cannot guard a write against someone else&apos;s, so Leto only reads it. Editing takes 2.3.2 or later</source>
        <translation>Nacos %1 无法防止写入覆盖他人的修改，因此 Leto 只读取它。编辑需要 2.3.2 或更高版本</translation>
    </message>
    <message>
        <source>Nacos 3 lists its namespaces only to an admin. Add the ids of yours to its URL: ?namespaces=dev,prod</source>
        <translation>Nacos 3 只向管理员列出命名空间。请在 URL 后加上你的命名空间 ID：?namespaces=dev,prod</translation>
    </message>
    <message>
        <source>Nacos has no namespace %1</source>
        <translation>Nacos 中没有命名空间 %1</translation>
    </message>
    <message>
        <source>Nacos&apos;s list kept changing while it was read. Try again</source>
        <translation>读取期间 Nacos 的列表一直在变化。请重试</translation>
    </message>
    <message>
        <source>Nacos no longer has this part of the history</source>
        <translation>Nacos 已不再保留这部分历史</translation>
    </message>
    <message>
        <source>Nacos did not confirm the write</source>
        <translation>Nacos 没有确认这次写入</translation>
    </message>
    <message>
        <source>A data id has no folders, and its group is the cluster. Give spring, or a pattern such as {app}-{namespace}</source>
        <translation>Data ID 没有文件夹，集群由 Group 决定。请给出 spring，或 {app}-{namespace} 这样的模式</translation>
    </message>
    <message>
        <source>A Nacos URL takes layout=LAYOUT and namespaces=A,B, not %1</source>
        <translation>Nacos 的 URL 可带 layout=LAYOUT 和 namespaces=A,B，不能带 %1</translation>
    </message>
    <message>
        <source>%1 may or may not have been written.</source>
        <translation>无法确定 %1 是否已写入。</translation>
    </message>
    <message>
        <source>Leto&apos;s write to %1 stays, since it could not be taken back: %2. Check it now.</source>
        <translation>Leto 对 %1 的写入无法撤回，仍然有效：%2。请立即检查。</translation>
    </message>
    <message>
        <source>Someone else deleted it just before the write, which would have brought it back</source>
        <translation>其他人在写入前一刻删除了它，而这次写入会使它重新出现</translation>
    </message>
    <message>
        <source>Someone else changed it just before the deletion</source>
        <translation>其他人在删除前一刻修改了它</translation>
    </message>
    <message>
        <source>The change waits for review on the branch %1.</source>
        <translation>变更在分支 %1 上等待审阅。</translation>
    </message>
    <message>
        <source>you may not read this namespace</source>
        <translation>你无权读取此命名空间</translation>
    </message>
    <message>
        <source>%1 cannot be read as keys, because of its line %2</source>
        <translation>%1 的第 %2 行有问题，无法按键读取</translation>
    </message>
    <message>
        <source>%1 of the labels</source>
        <translation>%1 的标签</translation>
    </message>
    <message>
        <source>%1; %2 failed to apply it</source>
        <translation>%1；%2 个应用失败</translation>
    </message>
    <message>
        <source>behind</source>
        <translation>落后</translation>
    </message>
    <message>
        <source>keys unusable</source>
        <translation>键不可用</translation>
    </message>
    <message>
        <source>write failed</source>
        <translation>写入失败</translation>
    </message>
    <message>
        <source>check failed</source>
        <translation>检查失败</translation>
    </message>
    <message>
        <source>reload failed</source>
        <translation>重新加载失败</translation>
    </message>
    <message>
        <source>start failed</source>
        <translation>启动失败</translation>
    </message>
    <message>
        <source>A profile or the label %1</source>
        <translation>Profile 或标签%1</translation>
    </message>
    <message>
        <source>The access key cannot be checked</source>
        <translation>无法校验访问密钥</translation>
    </message>
    <message>
        <source>Slow clients hold all the memory for large replies. Try again in a moment</source>
        <translation>用于大响应的内存已被慢速客户端占满，请稍后重试</translation>
    </message>
    <message>
        <source>%1 is not an expression of profiles</source>
        <translation>%1 不是有效的 Profile 表达式</translation>
    </message>
    <message>
        <source>It is not valid YAML at line %1</source>
        <translation>第 %1 行不是有效的 YAML</translation>
    </message>
    <message>
        <source>The password is not an access key of %1. Set spring.cloud.config.username to any name, and spring.cloud.config.password to the secret that &quot;letoctl access-key create %1/ENV&quot; prints</source>
        <translation>密码不是 %1 的访问密钥。请将 spring.cloud.config.username 设为任意名称，并将 spring.cloud.config.password 设为“letoctl access-key create %1/ENV”输出的 Secret</translation>
    </message>
    <message>
        <source>A request can name at most %1 profiles</source>
        <translation>一个请求最多指定 %1 个 Profile</translation>
    </message>
    <message>
        <source>This client reads the environment %1, and the profile %2 names another</source>
        <translation>此客户端读取的是环境 %1，而 Profile %2 指向另一个环境</translation>
    </message>
    <message>
        <source>Nothing is released for %1</source>
        <translation>%1 没有已发布的内容</translation>
    </message>
</context>
<context>
    <name>QShortcut</name>
    <message>
        <source>Return</source>
        <translation>Enter</translation>
    </message>
    <message>
        <source>Up</source>
        <translation>↑</translation>
    </message>
    <message>
        <source>Down</source>
        <translation>↓</translation>
    </message>
    <message>
        <source>Left</source>
        <translation>←</translation>
    </message>
    <message>
        <source>Right</source>
        <translation>→</translation>
    </message>
</context>
<context>
    <name>ShortcutSheet</name>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>键盘快捷键</translation>
    </message>
    <message>
        <source>In a cell</source>
        <translation>在单元格中</translation>
    </message>
    <message>
        <source>Commit and move down</source>
        <translation>确认并下移</translation>
    </message>
    <message>
        <source>Commit and move right</source>
        <translation>确认并右移</translation>
    </message>
    <message>
        <source>Edit on several lines</source>
        <translation>多行编辑</translation>
    </message>
</context>
<context>
    <name>leto::AccessKeysPane</name>
    <message>
        <source>enforced</source>
        <translation>强制模式</translation>
    </message>
    <message>
        <source>observing</source>
        <translation>观察模式</translation>
    </message>
    <message>
        <source>disabled</source>
        <translation>禁用状态</translation>
    </message>
    <message>
        <source>Applications sign their reads with these.</source>
        <translation>应用读取配置时用访问密钥签名。</translation>
    </message>
    <message>
        <source>Access keys</source>
        <translation>访问密钥</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>访问密钥</translation>
    </message>
    <message>
        <source>App and environment</source>
        <translation>应用和环境</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Created by</source>
        <translation>创建者</translation>
    </message>
    <message>
        <source>Created</source>
        <translation>创建时间</translation>
    </message>
    <message>
        <source>You do not have the release role on any environment of an app.</source>
        <translation>你在任何应用的任何环境上都没有“发布”角色。</translation>
    </message>
    <message>
        <source>New key…</source>
        <translation>新建访问密钥…</translation>
    </message>
    <message>
        <source>Observe</source>
        <translation>观察</translation>
    </message>
    <message>
        <source>Enforce</source>
        <translation>强制</translation>
    </message>
    <message>
        <source>Disable</source>
        <translation>禁用</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>It is %1 already.</source>
        <translation>已处于%1。</translation>
    </message>
    <message>
        <source>No access keys. Without one, letod answers only the networks in --allow-unsigned.</source>
        <translation>没有访问密钥。此时 letod 只响应启动时用 --allow-unsigned 指定的网段。</translation>
    </message>
    <message>
        <source>Observe first: unsigned reads still work</source>
        <translation>先观察：不拦截任何读取</translation>
    </message>
    <message>
        <source>Enforce now: unsigned reads are refused permanently</source>
        <translation>立即强制：永久拒绝未签名的读取</translation>
    </message>
    <message>
        <source>New access key</source>
        <translation>新建访问密钥</translation>
    </message>
    <message>
        <source>Create</source>
        <translation>创建</translation>
    </message>
    <message>
        <source>For</source>
        <translation>用于</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>可选</translation>
    </message>
    <message>
        <source>Several keys can be active, so you can rotate them.</source>
        <translation>多个访问密钥可以同时生效，便于新旧交替。</translation>
    </message>
    <message>
        <source>New access key for %1/%2</source>
        <translation>%1/%2 的新访问密钥</translation>
    </message>
    <message>
        <source>Apollo&apos;s Java client takes it as apollo.access-key.secret.</source>
        <translation>在 Apollo 的 Java 客户端中，请将它配置为 apollo.access-key.secret。</translation>
    </message>
    <message>
        <source>From now on, %1/%2 can be read only with a signature. This cannot be undone. Instances that do not sign yet, and would be refused: %3.</source>
        <translation>从现在起，读取 %1/%2 必须带签名，且不可撤销。尚未签名、将被拦截的实例：%3。</translation>
    </message>
    <message>
        <source>Enforce it</source>
        <translation>强制</translation>
    </message>
    <message>
        <source>Reads that are signed with key %1 are refused at once. Instances that use it: %2.</source>
        <translation>用访问密钥 %1 签名的读取将立即被拒绝。正在使用它的实例：%2。</translation>
    </message>
    <message>
        <source>Disable it</source>
        <translation>禁用</translation>
    </message>
    <message>
        <source>Key %1 cannot be restored. Unsigned reads that it had stopped stay refused. Instances that use it: %2.</source>
        <translation>访问密钥 %1 删除后无法恢复，因它而被拒绝的未签名读取也不会重新放行。正在使用它的实例：%2。</translation>
    </message>
    <message>
        <source>Delete it</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>waits for approval</source>
        <translation>等待审批</translation>
    </message>
    <message>
        <source>waits for %1</source>
        <translation>等待 %1</translation>
    </message>
    <message>
        <source>Approve</source>
        <translation>批准</translation>
    </message>
    <message>
        <source>It must be approved first.</source>
        <translation>须先获得批准。</translation>
    </message>
    <message>
        <source>It does not wait for approval.</source>
        <translation>它不在等待审批。</translation>
    </message>
    <message>
        <source>Another person must approve your key.</source>
        <translation>你的密钥须由他人批准。</translation>
    </message>
    <message>
        <source>You have approved it already, or your approval would not count.</source>
        <translation>你已批准过，或你的批准不会计入。</translation>
    </message>
    <message>
        <source>This environment requires approval, so the key works once it is approved.</source>
        <translation>此环境需要审批，密钥获批准后才能使用。</translation>
    </message>
    <message>
        <source>Emergency</source>
        <translation>紧急原因</translation>
    </message>
    <message>
        <source>Only to skip approval: why it cannot wait</source>
        <translation>仅在跳过审批时填写：为何不能等待</translation>
    </message>
    <message>
        <source>It works once it has %1.</source>
        <translation>获得 %1后即可使用。</translation>
    </message>
    <message>
        <source>%1 has this key&apos;s secret. With it, anyone can read %2/%3, secrets included.</source>
        <translation>%1 持有此密钥的 Secret。任何人凭它都能读取 %2/%3，包括敏感值。</translation>
    </message>
    <message>
        <source>It will be enforced, so unsigned reads are refused permanently.</source>
        <translation>它将被强制执行，此后未签名的读取会被永久拒绝。</translation>
    </message>
    <message>
        <source>Approve it</source>
        <translation>确认批准</translation>
    </message>
</context>
<context>
    <name>leto::Account</name>
    <message>
        <source>Change your password</source>
        <translation>修改密码</translation>
    </message>
    <message>
        <source>Set the password of %1</source>
        <translation>设置 %1 的密码</translation>
    </message>
    <message>
        <source>Set password</source>
        <translation>设置密码</translation>
    </message>
    <message>
        <source>Current password</source>
        <translation>当前密码</translation>
    </message>
    <message>
        <source>New password</source>
        <translation>新密码</translation>
    </message>
    <message>
        <source>Confirm password</source>
        <translation>确认密码</translation>
    </message>
    <message>
        <source>Other sessions are signed out. Tokens keep working.</source>
        <translation>此用户的其他登录会话将失效，令牌不受影响。</translation>
    </message>
    <message>
        <source>The two new passwords differ.</source>
        <translation>两次输入的新密码不一致。</translation>
    </message>
    <message>
        <source>Signed out here, but not on the server.</source>
        <translation>已在本机退出登录，但未能通知服务器。</translation>
    </message>
    <message>
        <source>A service account has tokens and no password.</source>
        <translation>服务账号只有令牌，没有密码。</translation>
    </message>
    <message>
        <source>The identity provider keeps this password.</source>
        <translation>此密码由身份提供方保管。</translation>
    </message>
    <message>
        <source>They must change it when they first sign in with it. Their sessions are signed out, and their tokens keep working.</source>
        <translation>该用户首次用此密码登录时必须修改密码。其会话将退出登录，令牌仍然有效。</translation>
    </message>
</context>
<context>
    <name>leto::AcrossModel</name>
    <message>
        <source>%1 in %2</source>
        <translation>%2 中的 %1</translation>
    </message>
    <message>
        <source>Inherited from the public namespace</source>
        <translation>继承自公共命名空间</translation>
    </message>
    <message>
        <source>This key is missing here</source>
        <translation>缺少此键</translation>
    </message>
    <message>
        <source>Released: %1</source>
        <translation>已发布：%1</translation>
    </message>
    <message>
        <source>It stands out: %1 other namespaces share a different value</source>
        <translation>与多数不同：另有 %1 个命名空间使用另一个相同的值</translation>
    </message>
    <message>
        <source>%1 (%2 of %3)</source>
        <translation>%1（%2/%3）</translation>
    </message>
</context>
<context>
    <name>leto::AcrossPage</name>
    <message>
        <source>Namespaces</source>
        <translation>命名空间</translation>
    </message>
    <message>
        <source>Namespaces, such as */prod or */prod/*</source>
        <translation>命名空间，例如 */prod 或 */prod/*</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>键</translation>
    </message>
    <message>
        <source>Keys, such as db.*, timeout</source>
        <translation>键，例如 db.*, timeout</translation>
    </message>
    <message>
        <source>Differences</source>
        <translation>只看差异</translation>
    </message>
    <message>
        <source>Only the keys that differ, or that some namespace lacks</source>
        <translation>只显示有差异或在某些命名空间中缺失的键</translation>
    </message>
    <message>
        <source>Keys as rows</source>
        <translation>以键为行</translation>
    </message>
    <message>
        <source>Swap rows and columns</source>
        <translation>互换表格的行与列</translation>
    </message>
    <message>
        <source>Set a key in all of them</source>
        <translation>在所有这些命名空间中设置一个键</translation>
    </message>
    <message>
        <source>key=value</source>
        <translation>键=值</translation>
    </message>
    <message>
        <source>Set in &amp;all</source>
        <translation>全部设置(&amp;A)</translation>
    </message>
    <message>
        <source>Write the key, then =, then its value.</source>
        <translation>请依次输入键、= 和值。</translation>
    </message>
    <message>
        <source>Choose the namespaces first.</source>
        <translation>请先选择命名空间。</translation>
    </message>
    <message>
        <source>Reading the namespaces…</source>
        <translation>正在读取命名空间…</translation>
    </message>
    <message>
        <source>*/prod is the namespace application in prod of every app, and */prod/* is every namespace there.</source>
        <translation>*/prod 表示每个应用 prod 环境中的命名空间 application，*/prod/* 表示该环境中的所有命名空间。</translation>
    </message>
    <message>
        <source>One grid for many namespaces</source>
        <translation>在一张表格中查看多个命名空间</translation>
    </message>
    <message>
        <source>Type a pattern such as */prod, or select several in the tree.</source>
        <translation>请输入 */prod 这样的模式，或在导航树中选择多个命名空间。</translation>
    </message>
    <message>
        <source>No key to show</source>
        <translation>没有可显示的键</translation>
    </message>
    <message>
        <source>Clear the filters, or set a key in all of them.</source>
        <translation>请清除过滤条件，或在所有这些命名空间中设置一个键。</translation>
    </message>
    <message>
        <source>%1, and %2 more</source>
        <translation>%1，另有 %2 项</translation>
    </message>
    <message>
        <source>The changes to these namespaces were discarded.</source>
        <translation>已放弃对这些命名空间的修改。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Across apps</source>
        <translation>跨应用</translation>
    </message>
    <message>
        <source>%1 key from the search</source>
        <translation>来自搜索的 %1 个键</translation>
    </message>
    <message>
        <source>%1 keys from the search</source>
        <translation>来自搜索的 %1 个键</translation>
    </message>
    <message>
        <source>Skipped %1 namespace that cannot be edited here.</source>
        <translation>已跳过 %1 个无法在此编辑的命名空间。</translation>
    </message>
    <message>
        <source>Skipped %1 namespaces that cannot be edited here.</source>
        <translation>已跳过 %1 个无法在此编辑的命名空间。</translation>
    </message>
    <message>
        <source>%1 namespace</source>
        <translation>%1 个命名空间</translation>
    </message>
    <message>
        <source>%1 namespaces</source>
        <translation>%1 个命名空间</translation>
    </message>
    <message>
        <source>%1 key</source>
        <translation>%1 个键</translation>
    </message>
    <message>
        <source>%1 keys</source>
        <translation>%1 个键</translation>
    </message>
</context>
<context>
    <name>leto::AcrossSheet</name>
    <message>
        <source>%1 has no keys to show</source>
        <translation>%1 没有可显示的键</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Set %1</source>
        <translation>设置 %1</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
</context>
<context>
    <name>leto::AcrossTable</name>
    <message>
        <source>Values by namespace and key</source>
        <translation>按命名空间和键排列的值</translation>
    </message>
    <message>
        <source>What you pasted does not fit from here, so nothing was changed.</source>
        <translation>粘贴的内容从此处起放不下，因此未做任何修改。</translation>
    </message>
</context>
<context>
    <name>leto::ActivityPage</name>
    <message>
        <source>1 namespace</source>
        <translation>1 个命名空间</translation>
    </message>
    <message>
        <source>%1 namespaces</source>
        <translation>%1 个命名空间</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>变更</translation>
    </message>
    <message>
        <source>When</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Who</source>
        <translation>操作人</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Entries</source>
        <translation>变更项</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Environment, app or APP/ENV</source>
        <translation>环境、应用或“应用/环境”</translation>
    </message>
    <message>
        <source>Person</source>
        <translation>操作人</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>键</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Or type a start, such as 2027-03-01 08:00 or 3h, or a range as FROM..TO</source>
        <translation>也可输入起始时间，例如 2027-03-01 08:00 或 3h，或用 .. 连接的两个时间</translation>
    </message>
    <message>
        <source>Any time</source>
        <translation>不限时间</translation>
    </message>
    <message>
        <source>Last hour</source>
        <translation>最近 1 小时</translation>
    </message>
    <message>
        <source>Last 24 hours</source>
        <translation>最近 24 小时</translation>
    </message>
    <message>
        <source>Last 7 days</source>
        <translation>最近 7 天</translation>
    </message>
    <message>
        <source>Activity</source>
        <translation>变更动态</translation>
    </message>
    <message>
        <source>Roll back to &amp;before this…</source>
        <translation>回滚到此变更之前(&amp;B)…</translation>
    </message>
    <message>
        <source>Undo this change and all later ones</source>
        <translation>撤销此变更及之后的所有变更</translation>
    </message>
    <message>
        <source>&amp;Revert…</source>
        <translation>还原(&amp;R)…</translation>
    </message>
    <message>
        <source>Undo this change in every namespace, and keep later ones (%1)</source>
        <translation>在所有命名空间中撤销此变更，保留之后的变更 (%1)</translation>
    </message>
    <message>
        <source>Reading the changes…</source>
        <translation>正在读取变更…</translation>
    </message>
    <message>
        <source>No change matches. Type names and keys in full.</source>
        <translation>没有匹配的变更。名称和键都须完整填写。</translation>
    </message>
    <message>
        <source>emergency: %1</source>
        <translation>紧急发布：%1</translation>
    </message>
    <message>
        <source>Change %1, by %2</source>
        <translation>变更 %1，作者：%2</translation>
    </message>
    <message>
        <source>Reading the diff…</source>
        <translation>正在读取差异…</translation>
    </message>
</context>
<context>
    <name>leto::AdminPage</name>
    <message>
        <source>Users</source>
        <translation>用户</translation>
    </message>
    <message>
        <source>Approvals</source>
        <translation>审批</translation>
    </message>
    <message>
        <source>Audit log</source>
        <translation>审计日志</translation>
    </message>
    <message>
        <source>Locks</source>
        <translation>锁</translation>
    </message>
    <message>
        <source>Administration</source>
        <translation>系统管理</translation>
    </message>
    <message>
        <source>Access keys</source>
        <translation>访问密钥</translation>
    </message>
    <message>
        <source>Webhooks</source>
        <translation>Webhook</translation>
    </message>
    <message>
        <source>Secrets</source>
        <translation>敏感项</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>用户组</translation>
    </message>
    <message>
        <source>Freezes</source>
        <translation>封版</translation>
    </message>
</context>
<context>
    <name>leto::AdminPane</name>
    <message>
        <source>Select a row first.</source>
        <translation>请先选中一行。</translation>
    </message>
</context>
<context>
    <name>leto::AllProposalsPage</name>
    <message>
        <source>Show older</source>
        <translation>显示更早的</translation>
    </message>
    <message>
        <source>Proposals</source>
        <translation>申请列表</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Namespaces</source>
        <translation>命名空间</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>变更</translation>
    </message>
    <message>
        <source>Author</source>
        <translation>作者</translation>
    </message>
    <message>
        <source>Proposed</source>
        <translation>申请时间</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Any state</source>
        <translation>全部状态</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>待处理</translation>
    </message>
    <message>
        <source>Released</source>
        <translation>已发布</translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation>已驳回</translation>
    </message>
    <message>
        <source>Withdrawn</source>
        <translation>已撤回</translation>
    </message>
    <message>
        <source>No proposals. To make one, edit a namespace, press %1 and choose Propose.</source>
        <translation>没有申请。要发起申请，请编辑命名空间，按 %1 后选择“发起申请”。</translation>
    </message>
</context>
<context>
    <name>leto::ApolloDialog</name>
    <message>
        <source>empty</source>
        <translation>空</translation>
    </message>
    <message>
        <source>new</source>
        <translation>新建</translation>
    </message>
    <message>
        <source>changed</source>
        <translation>有修改</translation>
    </message>
    <message>
        <source>unchanged</source>
        <translation>无变化</translation>
    </message>
    <message>
        <source>%1 in #%2</source>
        <translation>%1（申请 #%2）</translation>
    </message>
    <message>
        <source>Namespaces of the source</source>
        <translation>来源中的命名空间</translation>
    </message>
    <message>
        <source>Namespace</source>
        <translation>命名空间</translation>
    </message>
    <message>
        <source>Release</source>
        <translation>发布</translation>
    </message>
    <message>
        <source>Proposal</source>
        <translation>申请</translation>
    </message>
    <message>
        <source>Not imported</source>
        <translation>未能导入的内容</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Import from Apollo</source>
        <translation>从 Apollo 导入</translation>
    </message>
    <message>
        <source>Start with a dry run. It writes nothing, and lists what the import would do.</source>
        <translation>请先试运行：不写入任何内容，只列出导入将执行的操作。</translation>
    </message>
    <message>
        <source>The portal&apos;s URL, such as https://apollo.example.com, or an export file</source>
        <translation>Portal 的 URL（例如 https://apollo.example.com）或导出文件</translation>
    </message>
    <message>
        <source>User, or empty for a token</source>
        <translation>用户名，使用令牌时留空</translation>
    </message>
    <message>
        <source>Password, or Open API token</source>
        <translation>密码或 Open API 令牌</translation>
    </message>
    <message>
        <source>APP/ENV/NAMESPACE: the file of one namespace does not name its app</source>
        <translation>应用/环境/命名空间：单个命名空间的文件没有指明所属应用</translation>
    </message>
    <message>
        <source>Everything, or APP, APP/ENV, */ENV</source>
        <translation>全部，或应用、应用/环境、*/环境</translation>
    </message>
    <message>
        <source>Send the credential &amp;unencrypted, also to another host</source>
        <translation>允许明文发送凭据，即使发往其他主机(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Release at once, not as proposals. An export may hold edits that Apollo never released</source>
        <translation>直接发布。导出文件可能含有 Apollo 从未发布的修改，因此不勾选时会导入为申请(&amp;R)</translation>
    </message>
    <message>
        <source>Overwrite edits made in Leto since the last import with &amp;Apollo&apos;s values</source>
        <translation>上次导入后在 Leto 中修改过的内容，也以 Apollo 为准(&amp;A)</translation>
    </message>
    <message>
        <source>Choose a &amp;file…</source>
        <translation>选择文件(&amp;F)…</translation>
    </message>
    <message>
        <source>Choose an Apollo export</source>
        <translation>选择 Apollo 导出文件</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
    <message>
        <source>From</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Sign in</source>
        <translation>登录信息</translation>
    </message>
    <message>
        <source>&amp;Into</source>
        <translation>导入到(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Scope</source>
        <translation>导入范围(&amp;S)</translation>
    </message>
    <message>
        <source>Dry run</source>
        <translation>试运行</translation>
    </message>
    <message>
        <source>Import</source>
        <translation>导入</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Stopping…</source>
        <translation>正在停止…</translation>
    </message>
    <message>
        <source>The import was stopped. What is listed has been written; importing again does the rest.</source>
        <translation>导入已停止。列出的内容已写入，再次导入即可完成剩余部分。</translation>
    </message>
    <message>
        <source>For %1 of them, applications see the keys only once a proposal is released.</source>
        <translation>其中 %1 个须等申请发布后，应用才能读到它们的键。</translation>
    </message>
    <message>
        <source>Everywhere</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>In Leto</source>
        <translation>在 Leto 中</translation>
    </message>
    <message>
        <source>UTF-8. Apollo on Windows may use GBK</source>
        <translation>UTF-8；若 Apollo 运行在 Windows 上，则可能是 GBK 等</translation>
    </message>
    <message>
        <source>&amp;Encoding</source>
        <translation>编码(&amp;E)</translation>
    </message>
    <message>
        <source>Access keys added or changed: %1.</source>
        <translation>新增或更改的访问密钥：%1。</translation>
    </message>
    <message>
        <source>%1: namespace %2 of %3</source>
        <translation>%1：%2 / %3 个命名空间</translation>
    </message>
    <message>
        <source>%1 namespace</source>
        <translation>%1 个命名空间</translation>
    </message>
    <message>
        <source>%1 namespaces</source>
        <translation>%1 个命名空间</translation>
    </message>
    <message>
        <source>Nothing is written yet. The import would create or change %1 of %2, with %3 in all.</source>
        <translation>尚未写入任何内容。来源有 %2，共 %3；导入将创建或修改其中 %1 个命名空间。</translation>
    </message>
    <message>
        <source>%1 key</source>
        <translation>%1 个键</translation>
    </message>
    <message>
        <source>%1 keys</source>
        <translation>%1 个键</translation>
    </message>
    <message>
        <source>Imported and compared. Alike on both sides: %1 of %2.</source>
        <translation>已导入并比较：%2中，%1 个两边一致。</translation>
    </message>
</context>
<context>
    <name>leto::ApprovalsPane</name>
    <message>
        <source>Environments that require approval</source>
        <translation>需要审批的环境</translation>
    </message>
    <message>
        <source>App</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>Namespaces</source>
        <translation>命名空间</translation>
    </message>
    <message>
        <source>No environment requires approval: anyone with the release role can submit directly.</source>
        <translation>没有需要审批的环境：有“发布”角色的用户都可以直接提交。</translation>
    </message>
    <message>
        <source>Require approval…</source>
        <translation>启用审批…</translation>
    </message>
    <message>
        <source>Stop requiring</source>
        <translation>取消审批</translation>
    </message>
    <message>
        <source>every app</source>
        <translation>所有应用</translation>
    </message>
    <message>
        <source>every environment</source>
        <translation>所有环境</translation>
    </message>
    <message>
        <source>Every app</source>
        <translation>所有应用</translation>
    </message>
    <message>
        <source>Every environment</source>
        <translation>所有环境</translation>
    </message>
    <message>
        <source>Require approval</source>
        <translation>启用审批</translation>
    </message>
    <message>
        <source>Require</source>
        <translation>启用</translation>
    </message>
    <message>
        <source>Only an admin&apos;s emergency release can skip it, and history flags that.</source>
        <translation>只有管理员的紧急发布可以跳过审批，并会在发布历史中标出。</translation>
    </message>
    <message>
        <source>In these environments, a release needs a proposal that others have approved.</source>
        <translation>在这些环境中，发布须先发起申请并经他人批准。</translation>
    </message>
    <message>
        <source>Needs</source>
        <translation>要求</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>更改…</translation>
    </message>
    <message>
        <source>Anyone with the release role</source>
        <translation>任何拥有“发布”角色的人</translation>
    </message>
    <message>
        <source>Approval for %1</source>
        <translation>%1 的审批</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Approvals</source>
        <translation>审批</translation>
    </message>
    <message>
        <source>Given by</source>
        <translation>批准人</translation>
    </message>
    <message>
        <source>Approvers need the release role there. The author and service accounts do not count.</source>
        <translation>批准人须在该处拥有“发布”角色。申请人和服务账号不计入。</translation>
    </message>
</context>
<context>
    <name>leto::AudienceDialog</name>
    <message>
        <source>Review</source>
        <translation>审阅</translation>
    </message>
    <message>
        <source>Addresses</source>
        <translation>IP 地址</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Values of apollo.label, separated by commas</source>
        <translation>即客户端的 apollo.label，用英文逗号分隔</translation>
    </message>
    <message>
        <source>Any app that reads it</source>
        <translation>读取它的任何应用</translation>
    </message>
    <message>
        <source>Only the app</source>
        <translation>仅限应用</translation>
    </message>
    <message>
        <source>These stay chosen too: %1.</source>
        <translation>以下客户端也仍会命中：%1。</translation>
    </message>
    <message>
        <source>Enter an address, a label or a percentage.</source>
        <translation>请填写 IP 地址、标签或比例。</translation>
    </message>
    <message>
        <source>No known instance reads %1.</source>
        <translation>尚未发现读取 %1 的实例。</translation>
    </message>
    <message>
        <source>This chooses %1 of the %2 instances that read %3.</source>
        <translation>读取 %3 的 %2 个实例中，将命中 %1 个。</translation>
    </message>
    <message>
        <source>This chooses %1 of the %2 instance that reads %3.</source>
        <translation>读取 %3 的 %2 个实例中，将命中 %1 个。</translation>
    </message>
    <message>
        <source>Share of addresses</source>
        <translation>地址比例</translation>
    </message>
    <message>
        <source>Share of labels</source>
        <translation>标签比例</translation>
    </message>
    <message>
        <source>A client is chosen if it matches any of these. Raising a share keeps those already chosen. Where addresses change, as those of pods do, give each client its own label and use a share of those.</source>
        <translation>符合任意一项的客户端都会命中。提高比例时，已命中的客户端保持不变。如果地址会变（例如 Pod），请给每个客户端设置各自的标签，并按标签比例灰度。</translation>
    </message>
</context>
<context>
    <name>leto::AuditExporter</name>
    <message>
        <source>Reading the audit log: %1 records so far…</source>
        <translation>正在读取审计日志：已读取 %1 条记录…</translation>
    </message>
    <message>
        <source>Writing the file…</source>
        <translation>正在写入文件…</translation>
    </message>
    <message>
        <source>Saved %1 record in %2.</source>
        <translation>已将 %1 条记录保存到 %2。</translation>
    </message>
    <message>
        <source>Saved %1 records in %2.</source>
        <translation>已将 %1 条记录保存到 %2。</translation>
    </message>
</context>
<context>
    <name>leto::AuditPane</name>
    <message>
        <source>Audit log</source>
        <translation>审计日志</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>User</source>
        <translation>用户</translation>
    </message>
    <message>
        <source>From</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Action</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>对象</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Newer</source>
        <translation>较新</translation>
    </message>
    <message>
        <source>This is the newest page.</source>
        <translation>已是最新的一页。</translation>
    </message>
    <message>
        <source>Older</source>
        <translation>较早</translation>
    </message>
    <message>
        <source>This is the oldest page.</source>
        <translation>已是最早的一页。</translation>
    </message>
    <message>
        <source>Records %1 to %2, newest first</source>
        <translation>第 %1 至 %2 条，最新的在前</translation>
    </message>
    <message>
        <source>No record matches. Type names in full.</source>
        <translation>没有匹配的记录。过滤时须输入完整名称。</translation>
    </message>
    <message>
        <source>App, */prod, address or user:NAME</source>
        <translation>应用、*/prod、地址或 user:名称</translation>
    </message>
    <message>
        <source>Since: 7d, or a date</source>
        <translation>起：7d 或日期</translation>
    </message>
    <message>
        <source>Until: 2h, or a date</source>
        <translation>止：2h 或日期</translation>
    </message>
    <message>
        <source>Export CSV…</source>
        <translation>导出 CSV…</translation>
    </message>
    <message>
        <source>Export JSON lines…</source>
        <translation>导出 JSON Lines…</translation>
    </message>
    <message>
        <source>An age such as 2h or 7d, or a local time such as 2027-03-01 08:00. A date alone is the start of that day.</source>
        <translation>距今的时长，如 2h 或 7d；或本地时间，如 2027-03-01 08:00。只写日期表示当天零点。</translation>
    </message>
    <message>
        <source>Export every record that matches</source>
        <translation>导出所有匹配的记录</translation>
    </message>
</context>
<context>
    <name>leto::Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭提示</translation>
    </message>
</context>
<context>
    <name>leto::BrowserFlow</name>
    <message>
        <source>The sign-in was not finished in the browser in time. Try again.</source>
        <translation>未能及时在浏览器中完成登录。请重试。</translation>
    </message>
    <message>
        <source>The server&apos;s sign-in page is not a web address.</source>
        <translation>服务器给出的登录页面不是网页地址。</translation>
    </message>
</context>
<context>
    <name>leto::CellCommands</name>
    <message>
        <source>Select the values to push first.</source>
        <translation>请先选中要推送的值。</translation>
    </message>
    <message>
        <source>Nothing was pushed, because %1 is a secret. %2</source>
        <translation>%1 是敏感项，因此未推送任何内容。%2</translation>
    </message>
    <message>
        <source>%1 was skipped, as it is meant to differ.</source>
        <translation>%1 属于预期差异，已跳过。</translation>
    </message>
    <message>
        <source>%1 keys were skipped, as they are meant to differ.</source>
        <translation>%1 个键属于预期差异，已跳过。</translation>
    </message>
    <message>
        <source>Push anyway</source>
        <translation>仍然推送</translation>
    </message>
    <message>
        <source>Only the store that it comes from can open it.</source>
        <translation>只有它所属的配置库才能解密。</translation>
    </message>
    <message>
        <source>Only secrets of this connection can be revealed here.</source>
        <translation>这里只能显示当前连接的敏感值。</translation>
    </message>
    <message>
        <source>Nothing was pasted. One value can be pasted here; paste rows into the namespace&apos;s own tab.</source>
        <translation>未粘贴任何内容。这里只能粘贴单个值；多行内容请粘贴到命名空间自己的标签页中。</translation>
    </message>
    <message>
        <source>%1 is read-only here. Its values can be pushed to another column.</source>
        <translation>%1 在这里是只读的，但可以把它的值推送到其他列。</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Copy the key</source>
        <translation>复制键</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>Delete here</source>
        <translation>在此列中删除</translation>
    </message>
    <message>
        <source>Revert</source>
        <translation>还原</translation>
    </message>
    <message>
        <source>Remove the mark</source>
        <translation>取消标记</translation>
    </message>
    <message>
        <source>Mark as meant to differ…</source>
        <translation>标记为预期差异…</translation>
    </message>
    <message>
        <source>Change the reason…</source>
        <translation>修改原因…</translation>
    </message>
    <message>
        <source>Promote…</source>
        <translation>同步配置…</translation>
    </message>
    <message>
        <source>Open in %1</source>
        <translation>在 %1 中打开</translation>
    </message>
    <message>
        <source>History of this key</source>
        <translation>此键的历史</translation>
    </message>
    <message>
        <source>Push to %1</source>
        <translation>推送到 %1</translation>
    </message>
    <message>
        <source>No other column can be edited</source>
        <translation>没有其他可编辑的列</translation>
    </message>
    <message>
        <source>No editable column on that side.</source>
        <translation>那一侧没有可编辑的列。</translation>
    </message>
    <message>
        <source>The values are the same already.</source>
        <translation>值都相同，无需推送。</translation>
    </message>
</context>
<context>
    <name>leto::CellEditor</name>
    <message>
        <source>(empty)</source>
        <translation>（空）</translation>
    </message>
    <message>
        <source>type a new secret value</source>
        <translation>输入新的敏感值</translation>
    </message>
</context>
<context>
    <name>leto::ChangeDelegate</name>
    <message>
        <source>F2 adds a note</source>
        <translation>按 F2 添加说明</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>说明</translation>
    </message>
</context>
<context>
    <name>leto::ChangeModel</name>
    <message>
        <source>Applies cleanly</source>
        <translation>可直接应用</translation>
    </message>
    <message>
        <source>In conflict</source>
        <translation>有冲突</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>键</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>修改前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>修改后</translation>
    </message>
    <message>
        <source>In the store now</source>
        <translation>对照配置库</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Added</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>Changed</source>
        <translation>已修改</translation>
    </message>
    <message>
        <source>Deleted</source>
        <translation>已删除</translation>
    </message>
    <message>
        <source>Already applied</source>
        <translation>已生效</translation>
    </message>
    <message>
        <source>Renamed</source>
        <translation>已重命名</translation>
    </message>
</context>
<context>
    <name>leto::ChangePage</name>
    <message>
        <source>The fingerprint of what would be released. The release records it.</source>
        <translation>将要发布的内容的指纹。版本会记录它。</translation>
    </message>
    <message>
        <source>Nothing was sent yet. Read the red notes above, and tick “I accept this” to continue.</source>
        <translation>尚未发送。请阅读上方的红色提示，并勾选“我同意”后继续。</translation>
    </message>
    <message>
        <source>Sending…</source>
        <translation>正在发送…</translation>
    </message>
    <message>
        <source>Checking what the change would do…</source>
        <translation>正在检查此变更的影响…</translation>
    </message>
    <message>
        <source>The server did not confirm this change. Sending it again is safe: it is applied only once.</source>
        <translation>无法确定是否已送达。可以放心再次发送：它只会生效一次。</translation>
    </message>
    <message>
        <source>Send again</source>
        <translation>重新发送</translation>
    </message>
    <message>
        <source>Nothing was written, because the text of %1 may hold a value that has become secret. Prepare the change again.</source>
        <translation>未写入任何内容，因为 %1 的文本可能含有已成为敏感项的值。请重新准备该变更。</translation>
    </message>
</context>
<context>
    <name>leto::ChangeReviewPage</name>
    <message>
        <source>Nothing to submit</source>
        <translation>没有可提交的内容</translation>
    </message>
    <message>
        <source>No key would change. You can close this tab.</source>
        <translation>不会改动任何键，可以关闭此标签页。</translation>
    </message>
    <message>
        <source>Review rollback</source>
        <translation>审阅回滚</translation>
    </message>
    <message>
        <source>Review promotion</source>
        <translation>审阅同步</translation>
    </message>
    <message>
        <source>Review import</source>
        <translation>审阅导入</translation>
    </message>
    <message>
        <source>Review drift repair</source>
        <translation>审阅漂移修复</translation>
    </message>
    <message>
        <source>Review change</source>
        <translation>审阅变更</translation>
    </message>
    <message>
        <source>This was made against another store. To submit it here, retarget it to the namespaces at the same addresses; it then has a new fingerprint.</source>
        <translation>此变更基于另一个配置库。要在这里提交，需将它重新指向地址相同的命名空间，其指纹也会随之改变。</translation>
    </message>
    <message>
        <source>&amp;Retarget</source>
        <translation>重新指向(&amp;R)</translation>
    </message>
    <message>
        <source>release %1 of %2</source>
        <translation>%2 的版本 %1</translation>
    </message>
    <message>
        <source>This has been submitted already.</source>
        <translation>此变更已经提交过。</translation>
    </message>
    <message>
        <source>This has been submitted already: see %1.</source>
        <translation>此变更已经提交过，见 %1。</translation>
    </message>
    <message>
        <source>This was made against another store. Retarget it first.</source>
        <translation>此变更基于另一个配置库，请先重新指向。</translation>
    </message>
    <message>
        <source>Review gray change</source>
        <translation>审阅灰度变更</translation>
    </message>
    <message>
        <source>Review replacement</source>
        <translation>审阅替换</translation>
    </message>
    <message>
        <source>Make %1 public</source>
        <translation>将 %1 设为公共</translation>
    </message>
    <message>
        <source>Make %1 private</source>
        <translation>将 %1 设为私有</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 项</translation>
    </message>
</context>
<context>
    <name>leto::ChangeTable</name>
    <message>
        <source>Entries of the change</source>
        <translation>变更项列表</translation>
    </message>
</context>
<context>
    <name>leto::ChangeView</name>
    <message>
        <source>Text diff</source>
        <translation>文本差异</translation>
    </message>
    <message>
        <source>Show the document&apos;s text before and after (%1)</source>
        <translation>显示文档修改前后的文本（%1）</translation>
    </message>
</context>
<context>
    <name>leto::ColumnChooser</name>
    <message>
        <source>Use as the baseline</source>
        <translation>以此列为基准</translation>
    </message>
    <message>
        <source>Move left</source>
        <translation>左移</translation>
    </message>
    <message>
        <source>Move right</source>
        <translation>右移</translation>
    </message>
    <message>
        <source>Read the file again</source>
        <translation>重新读取文件</translation>
    </message>
    <message>
        <source>Remove this column</source>
        <translation>移除此列</translation>
    </message>
    <message>
        <source>Another namespace…</source>
        <translation>其他命名空间…</translation>
    </message>
    <message>
        <source>A past release…</source>
        <translation>历史版本…</translation>
    </message>
    <message>
        <source>A file…</source>
        <translation>文件…</translation>
    </message>
    <message>
        <source>Another connection…</source>
        <translation>其他连接…</translation>
    </message>
    <message>
        <source>Back to all environments</source>
        <translation>恢复为所有环境</translation>
    </message>
    <message>
        <source>The sections of %1</source>
        <translation>%1 的各分段</translation>
    </message>
    <message>
        <source>Another branch or tag…</source>
        <translation>其他分支或标签…</translation>
    </message>
</context>
<context>
    <name>leto::ColumnDialog</name>
    <message>
        <source>Change the column</source>
        <translation>更改列</translation>
    </message>
    <message>
        <source>Add a column</source>
        <translation>添加列</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>更改</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>A namespace or cluster</source>
        <translation>命名空间或集群</translation>
    </message>
    <message>
        <source>A past release</source>
        <translation>历史版本</translation>
    </message>
    <message>
        <source>A file</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>A namespace on another connection</source>
        <translation>其他连接上的命名空间</translation>
    </message>
    <message>
        <source>&amp;Browse…</source>
        <translation>浏览(&amp;B)…</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>所有文件 (*)</translation>
    </message>
    <message>
        <source>Compare with</source>
        <translation>比较对象</translation>
    </message>
    <message>
        <source>Location</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Token</source>
        <translation>令牌</translation>
    </message>
    <message>
        <source>Namespace</source>
        <translation>命名空间</translation>
    </message>
    <message>
        <source>Release</source>
        <translation>版本</translation>
    </message>
    <message>
        <source> of %1</source>
        <translation> / %1</translation>
    </message>
    <message>
        <source>Choose a file</source>
        <translation>请选择文件</translation>
    </message>
    <message>
        <source>Name a store or a server</source>
        <translation>请填写配置库或服务器</translation>
    </message>
    <message>
        <source>%1 and %2 hold different kinds of content</source>
        <translation>%1 与 %2 的内容种类不同</translation>
    </message>
    <message>
        <source>%1 is a column already</source>
        <translation>%1 已在比较中</translation>
    </message>
    <message>
        <source>For a server that you are not signed in to. It is not saved.</source>
        <translation>用于尚未登录的服务器，不会保存。</translation>
    </message>
    <message>
        <source>Connection</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Pick a saved one, or type its location</source>
        <translation>选择已保存的连接，或输入其位置</translation>
    </message>
    <message>
        <source>A .properties, YAML, JSON, TOML, INI, .env or CSV file</source>
        <translation>.properties、YAML、JSON、TOML、INI、.env 或 CSV 文件</translation>
    </message>
    <message>
        <source>A namespace as it was at a time</source>
        <translation>某一时间的命名空间</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>2027-03-01 08:00, or an age such as 2h</source>
        <translation>2027-03-01 08:00，或距今的时长，例如 2h</translation>
    </message>
    <message>
        <source>The path of a store or a .letoexport file, or https://HOST:PORT</source>
        <translation>配置库或 .letoexport 文件的路径，或 https://HOST:PORT</translation>
    </message>
    <message>
        <source>Branch or tag</source>
        <translation>分支或标签</translation>
    </message>
    <message>
        <source>Such as main or v1.2</source>
        <translation>例如 main 或 v1.2</translation>
    </message>
</context>
<context>
    <name>leto::ColumnHeader</name>
    <message>
        <source>baseline</source>
        <translation>基准</translation>
    </message>
    <message>
        <source>read-only · %1</source>
        <translation>只读 · %1</translation>
    </message>
</context>
<context>
    <name>leto::CompareBar</name>
    <message>
        <source>Filter…</source>
        <translation>过滤…</translation>
    </message>
    <message>
        <source>Filter by key or value</source>
        <translation>按键或值过滤</translation>
    </message>
    <message>
        <source>Comments and types</source>
        <translation>备注和类型</translation>
    </message>
    <message>
        <source>Show comments and types, and count their differences</source>
        <translation>显示备注和类型，并计入它们的差异</translation>
    </message>
    <message>
        <source>Line diff</source>
        <translation>逐行差异</translation>
    </message>
    <message>
        <source>Show the current value line by line</source>
        <translation>逐行显示当前值</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>概览</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Promote…</source>
        <translation>同步配置…</translation>
    </message>
    <message>
        <source>Keys that differ with no mark, or are missing somewhere</source>
        <translation>有差异且未标记的键，或在某处缺失的键</translation>
    </message>
    <message>
        <source>Keys that some column lacks</source>
        <translation>某些列中没有的键</translation>
    </message>
    <message>
        <source>Keys that are marked as meant to differ</source>
        <translation>已标记为预期差异的键</translation>
    </message>
    <message>
        <source>Every key</source>
        <translation>所有键</translation>
    </message>
    <message>
        <source>Differences %1</source>
        <translation>差异 %1</translation>
    </message>
    <message>
        <source>Missing %1</source>
        <translation>缺失 %1</translation>
    </message>
    <message>
        <source>Meant to differ %1</source>
        <translation>预期差异 %1</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Push</source>
        <translation>推送</translation>
    </message>
    <message>
        <source>Push to %1</source>
        <translation>推送到 %1</translation>
    </message>
    <message>
        <source>Unmark</source>
        <translation>取消标记</translation>
    </message>
    <message>
        <source>Mark…</source>
        <translation>标记…</translation>
    </message>
    <message>
        <source>Select several with Shift, with Ctrl and a click, or with Space.</source>
        <translation>按住 Shift、按住 Ctrl 点击或按空格键，可以多选。</translation>
    </message>
    <message>
        <source>Not compared %1</source>
        <translation>未比较 %1</translation>
    </message>
    <message>
        <source>Text diff</source>
        <translation>文本差异</translation>
    </message>
    <message>
        <source>Show two documents&apos; texts side by side (%1)</source>
        <translation>并排显示两个文档的文本（%1）</translation>
    </message>
</context>
<context>
    <name>leto::CompareColumn</name>
    <message>
        <source>no release yet</source>
        <translation>尚未发布</translation>
    </message>
    <message>
        <source>release %1 · %2 · %3</source>
        <translation>版本 %1 · %2 · %3</translation>
    </message>
    <message>
        <source>created by the draft</source>
        <translation>将由草稿创建</translation>
    </message>
    <message>
        <source>does not exist here</source>
        <translation>此处不存在</translation>
    </message>
    <message>
        <source>There is no store at %1</source>
        <translation>%1 处没有配置库</translation>
    </message>
    <message>
        <source>read %1</source>
        <translation>读取时间：%1</translation>
    </message>
    <message>
        <source>%1 is not a regular file</source>
        <translation>%1 不是普通文件</translation>
    </message>
    <message>
        <source>%1, line %2: %3</source>
        <translation>%1，第 %2 行：%3</translation>
    </message>
</context>
<context>
    <name>leto::CompareDelegate</name>
    <message>
        <source>missing</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>new</source>
        <translation>新建</translation>
    </message>
    <message>
        <source>was</source>
        <translation>原为</translation>
    </message>
    <message>
        <source>deleted, was</source>
        <translation>已删除，原为</translation>
    </message>
    <message>
        <source>theirs</source>
        <translation>对方</translation>
    </message>
    <message>
        <source>they deleted it</source>
        <translation>对方已删除</translation>
    </message>
    <message>
        <source>not valid</source>
        <translation>无效</translation>
    </message>
    <message>
        <source>edited</source>
        <translation>已修改</translation>
    </message>
    <message>
        <source>Not compared</source>
        <translation>未比较</translation>
    </message>
</context>
<context>
    <name>leto::CompareModel</name>
    <message>
        <source>Missing in %1</source>
        <translation>在 %1 中缺失</translation>
    </message>
    <message>
        <source>Differs from %1</source>
        <translation>与 %1 不同</translation>
    </message>
    <message>
        <source>Changed in your draft. Released: %1</source>
        <translation>已在你的草稿中修改。已发布的值：%1</translation>
    </message>
    <message>
        <source>Added in your draft</source>
        <translation>已在你的草稿中新增</translation>
    </message>
    <message>
        <source>Changed by %1 in release %2, %3</source>
        <translation>由 %1 在版本 %2 中修改，%3</translation>
    </message>
    <message>
        <source>%1 with unreleased edits</source>
        <translation>%1（含未发布的修改）</translation>
    </message>
    <message>
        <source>Not compared</source>
        <translation>未比较</translation>
    </message>
    <message>
        <source>Here it is %1</source>
        <translation>在这里它是 %1</translation>
    </message>
    <message>
        <source>An element that the baseline&apos;s list does not have</source>
        <translation>基准列表中没有的元素</translation>
    </message>
</context>
<context>
    <name>leto::ComparePage</name>
    <message>
        <source>The rows shown as CSV…</source>
        <translation>将显示的行导出为 CSV…</translation>
    </message>
    <message>
        <source>The rows shown as HTML…</source>
        <translation>将显示的行导出为 HTML…</translation>
    </message>
    <message>
        <source>Compare: %1</source>
        <translation>比较：%1</translation>
    </message>
    <message>
        <source>Reading the environments…</source>
        <translation>正在读取各环境…</translation>
    </message>
    <message>
        <source>Reading %1…</source>
        <translation>正在读取 %1…</translation>
    </message>
    <message>
        <source>The column %1 may be out of date. %2</source>
        <translation>列 %1 可能不是最新内容。%2</translation>
    </message>
    <message>
        <source>The column %1 is left out. %2</source>
        <translation>列 %1 未参与比较。%2</translation>
    </message>
    <message>
        <source>The marks could not be read, so keys that are meant to differ may show as differences. %1</source>
        <translation>无法读取标记，预期差异可能会显示为普通差异。%1</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>更改…</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Nothing to compare with yet</source>
        <translation>还没有可比较的对象</translation>
    </message>
    <message>
        <source>Under Columns, add a cluster, a past release, a file or another connection.</source>
        <translation>请在“列”菜单中添加集群、历史版本、文件或其他连接。</translation>
    </message>
    <message>
        <source>No row matches the filter</source>
        <translation>没有符合过滤条件的行</translation>
    </message>
    <message>
        <source>Press Esc in the filter to clear it.</source>
        <translation>在过滤框中按 Esc 可清空。</translation>
    </message>
    <message>
        <source>Choose All to look through every key.</source>
        <translation>选择“全部”可在所有键中查找。</translation>
    </message>
    <message>
        <source>No unexplained differences</source>
        <translation>没有预期之外的差异</translation>
    </message>
    <message>
        <source>Choose All to see every key.</source>
        <translation>选择“全部”可查看所有键。</translation>
    </message>
    <message>
        <source>No key is missing</source>
        <translation>没有缺失的键</translation>
    </message>
    <message>
        <source>Every column has every key.</source>
        <translation>每一列都包含所有键。</translation>
    </message>
    <message>
        <source>No key is marked</source>
        <translation>没有已标记的键</translation>
    </message>
    <message>
        <source>Select a key that is meant to differ, such as a host name, and press %1.</source>
        <translation>选中本就应当不同的键（例如主机名），然后按 %1。</translation>
    </message>
    <message>
        <source>There are no keys yet</source>
        <translation>还没有键</translation>
    </message>
    <message>
        <source>Open the namespace in one environment to add some.</source>
        <translation>在任一环境中打开此命名空间即可添加。</translation>
    </message>
    <message>
        <source>The changes to these namespaces were discarded.</source>
        <translation>已放弃对这些命名空间的修改。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Export the comparison</source>
        <translation>导出比较结果</translation>
    </message>
    <message>
        <source>Every key is compared</source>
        <translation>所有键都已比较</translation>
    </message>
    <message>
        <source>No differences found, but some secrets are not compared</source>
        <translation>未发现差异，但有些敏感项未比较</translation>
    </message>
    <message>
        <source>A file cannot be promoted. Push its values across with %1 or %2.</source>
        <translation>文件不能同步。请用 %1 或 %2 推送它的值。</translation>
    </message>
    <message>
        <source>No lines to push that way.</source>
        <translation>没有可朝该方向推送的行。</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>已保存 %1。</translation>
    </message>
    <message>
        <source>No more differences.</source>
        <translation>没有更多差异了。</translation>
    </message>
</context>
<context>
    <name>leto::CompareTable</name>
    <message>
        <source>Keys and their values in each column</source>
        <translation>各列中的键和值</translation>
    </message>
</context>
<context>
    <name>leto::ConfirmBar</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>This goes live in a protected environment: %1. Press Enter to release it, or Escape to go back.</source>
        <translation>即将发布到受保护的环境：%1。按 Enter 发布，按 Esc 返回。</translation>
    </message>
    <message>
        <source>Release to %1</source>
        <translation>发布到 %1</translation>
    </message>
    <message>
        <source>This is a gray release in a protected environment: %1. Press Enter to send it, or Escape to go back.</source>
        <translation>即将灰度发布到受保护的环境：%1。按 Enter 发布，按 Esc 返回。</translation>
    </message>
    <message>
        <source>Send to %1</source>
        <translation>灰度发布到 %1</translation>
    </message>
    <message>
        <source>Reason for the emergency release</source>
        <translation>紧急发布的原因</translation>
    </message>
    <message>
        <source>Why it cannot wait</source>
        <translation>为什么不能等待审批</translation>
    </message>
    <message>
        <source>This goes live without approval. History will flag it, with your reason.</source>
        <translation>将不经审批直接发布。发布历史会标出此次发布及你填写的原因。</translation>
    </message>
    <message>
        <source>Release now</source>
        <translation>立即发布</translation>
    </message>
    <message>
        <source>This goes live in a freeze, without approval. History will flag it, with your reason.</source>
        <translation>将在封版期间不经审批直接发布。发布历史会标出此次发布及你填写的原因。</translation>
    </message>
    <message>
        <source>This goes live in a freeze. History will flag it, with your reason.</source>
        <translation>将在封版期间发布。发布历史会标出此次发布及你填写的原因。</translation>
    </message>
</context>
<context>
    <name>leto::ConflictPane</name>
    <message>
        <source>%1: no such key</source>
        <translation>%1：没有此键</translation>
    </message>
    <message>
        <source>Keep &amp;mine</source>
        <translation>保留我的(&amp;M)</translation>
    </message>
    <message>
        <source>Take &amp;theirs</source>
        <translation>采用对方的(&amp;T)</translation>
    </message>
    <message>
        <source>E&amp;dit</source>
        <translation>编辑(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Use this value</source>
        <translation>使用此值(&amp;U)</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Base</source>
        <translation>原始</translation>
    </message>
    <message>
        <source>Theirs</source>
        <translation>对方</translation>
    </message>
    <message>
        <source>Mine</source>
        <translation>我的</translation>
    </message>
    <message>
        <source>Type or paste the secret</source>
        <translation>输入或粘贴敏感值</translation>
    </message>
    <message>
        <source>Type the secret, or cancel.</source>
        <translation>请输入敏感值，或取消。</translation>
    </message>
    <message>
        <source>The value that resolves the conflict</source>
        <translation>用于解决冲突的值</translation>
    </message>
</context>
<context>
    <name>leto::ConnectionBanner</name>
    <message>
        <source>Offline: %1 cannot be reached. You see the last values read. You can keep editing, and submit when it is back.</source>
        <translation>已离线：无法连接 %1，显示的是上次读取的内容。你可以继续编辑，恢复连接后再提交。</translation>
    </message>
    <message>
        <source>Your sign-in has expired or was revoked. Your drafts are kept.</source>
        <translation>登录已过期或被吊销，你的草稿仍然保留。</translation>
    </message>
    <message>
        <source>Sign in again…</source>
        <translation>重新登录…</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
</context>
<context>
    <name>leto::ConnectionManager</name>
    <message>
        <source>Connections</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Location</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>User</source>
        <translation>用户</translation>
    </message>
    <message>
        <source>Add a server…</source>
        <translation>添加服务器…</translation>
    </message>
    <message>
        <source>Add a store…</source>
        <translation>添加配置库…</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>编辑…</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Each connection keeps its own drafts and tabs while you work on another.</source>
        <translation>切换连接后，每个连接的草稿和标签页都会各自保留。</translation>
    </message>
    <message>
        <source>in use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Connect to another first.</source>
        <translation>请先切换到其他连接。</translation>
    </message>
    <message>
        <source>Forgets the connection and its sign-in. The store and your drafts stay.</source>
        <translation>移除此连接及其登录信息，配置库和你的草稿不受影响。</translation>
    </message>
    <message>
        <source>Add an Apollo portal…</source>
        <translation>添加 Apollo Portal…</translation>
    </message>
    <message>
        <source>Add a PostgreSQL store…</source>
        <translation>添加 PostgreSQL 配置库…</translation>
    </message>
    <message>
        <source>Add a git repository…</source>
        <translation>添加 Git 仓库…</translation>
    </message>
    <message>
        <source>Add a Nacos server…</source>
        <translation>添加 Nacos 服务器…</translation>
    </message>
</context>
<context>
    <name>leto::ConnectionSwitcher</name>
    <message>
        <source>Connection: %1</source>
        <translation>连接：%1</translation>
    </message>
    <message>
        <source>offline</source>
        <translation>离线</translation>
    </message>
    <message>
        <source>signed out</source>
        <translation>未登录</translation>
    </message>
</context>
<context>
    <name>leto::Connections</name>
    <message>
        <source>Choose a file</source>
        <translation>请选择文件</translation>
    </message>
    <message>
        <source>Add a server</source>
        <translation>添加服务器</translation>
    </message>
    <message>
        <source>Add a store</source>
        <translation>添加配置库</translation>
    </message>
    <message>
        <source>Edit %1</source>
        <translation>编辑 %1</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>An existing store, or a new one</source>
        <translation>已有的或新建的配置库</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>可选</translation>
    </message>
    <message>
        <source>CA file</source>
        <translation>CA 文件</translation>
    </message>
    <message>
        <source>Only for a private authority</source>
        <translation>仅私有证书颁发机构需要</translation>
    </message>
    <message>
        <source>Allow plain HTTP, which others can read</source>
        <translation>允许明文 HTTP（可能被他人窃听）</translation>
    </message>
    <message>
        <source>Enter the address.</source>
        <translation>请填写它的位置。</translation>
    </message>
    <message>
        <source>the list of connections</source>
        <translation>连接列表</translation>
    </message>
    <message>
        <source>%1 is damaged or from a newer Leto, and is left as it is</source>
        <translation>%1 已损坏或来自更新的 Leto，未作改动</translation>
    </message>
    <message>
        <source>The list of connections is not saved. %1</source>
        <translation>连接列表未保存。%1</translation>
    </message>
    <message>
        <source>Portal</source>
        <translation>Portal</translation>
    </message>
    <message>
        <source>Database</source>
        <translation>数据库</translation>
    </message>
    <message>
        <source>Apps</source>
        <translation>仅限应用</translation>
    </message>
    <message>
        <source>Optional, separated by commas</source>
        <translation>可选，用英文逗号分隔</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>操作人</translation>
    </message>
    <message>
        <source>With a token: the Apollo user to record</source>
        <translation>使用令牌时，记录为哪个 Apollo 用户</translation>
    </message>
    <message>
        <source>Next, sign in with your portal login or an Open API token.</source>
        <translation>下一步请用 Portal 账号或 Open API 令牌登录。</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>密码</translation>
    </message>
    <message>
        <source>Unless ~/.pgpass has it</source>
        <translation>~/.pgpass 中已有时可留空</translation>
    </message>
    <message>
        <source>Only to set another</source>
        <translation>仅在更换密码时填写</translation>
    </message>
    <message>
        <source>Remember the password</source>
        <translation>将密码保存到系统钥匙串</translation>
    </message>
    <message>
        <source>Anyone who can open the database has full rights: roles do not apply.</source>
        <translation>能打开此数据库的人就是配置库的所有者，不受角色限制。</translation>
    </message>
    <message>
        <source>Add an Apollo portal</source>
        <translation>添加 Apollo Portal</translation>
    </message>
    <message>
        <source>Add a PostgreSQL store</source>
        <translation>添加 PostgreSQL 配置库</translation>
    </message>
    <message>
        <source>The address must start with postgresql://</source>
        <translation>地址必须以 postgresql:// 开头</translation>
    </message>
    <message>
        <source>Sign-in not saved. Leto will ask again next time.</source>
        <translation>登录信息未能保存，下次需要重新登录。</translation>
    </message>
    <message>
        <source>The link is to proposal %1 on a server that is new to you. Connect only if you know that address: you will be asked to sign in there.</source>
        <translation>此链接指向申请 %1，它位于你尚未使用过的服务器上。请仅在认得该地址时连接：接下来需要在那里登录。</translation>
    </message>
    <message>
        <source>Repository</source>
        <translation>仓库</translation>
    </message>
    <message>
        <source>Branch</source>
        <translation>分支</translation>
    </message>
    <message>
        <source>Only if it is not the default one</source>
        <translation>仅当不是默认分支时填写</translation>
    </message>
    <message>
        <source>Leto uses your git identity, SSH keys and credential helper, and works in a copy of its own.</source>
        <translation>Leto 使用你的 git 身份、SSH 密钥和凭据助手，并在自己的副本中工作。</translation>
    </message>
    <message>
        <source>Namespaces</source>
        <translation>命名空间</translation>
    </message>
    <message>
        <source>Next, sign in with your Nacos login if the server asks for one.</source>
        <translation>如果服务器要求，接下来请用 Nacos 账号登录。</translation>
    </message>
    <message>
        <source>Add a git repository</source>
        <translation>添加 Git 仓库</translation>
    </message>
    <message>
        <source>Add a Nacos server</source>
        <translation>添加 Nacos 服务器</translation>
    </message>
    <message>
        <source>Continue…</source>
        <translation>继续…</translation>
    </message>
</context>
<context>
    <name>leto::CountsLabel</name>
    <message>
        <source>Added: %1. Changed: %2. Deleted: %3. In conflict: %4.</source>
        <translation>新增 %1 项，修改 %2 项，删除 %3 项，冲突 %4 项。</translation>
    </message>
</context>
<context>
    <name>leto::CreateDialog</name>
    <message>
        <source>New app</source>
        <translation>新建应用</translation>
    </message>
    <message>
        <source>New environment</source>
        <translation>新建环境</translation>
    </message>
    <message>
        <source>New cluster</source>
        <translation>新建集群</translation>
    </message>
    <message>
        <source>New namespace</source>
        <translation>新建命名空间</translation>
    </message>
    <message>
        <source>One, or several with commas</source>
        <translation>一个或多个，用英文逗号分隔</translation>
    </message>
    <message>
        <source>db for a table of keys, routes.yaml for a document</source>
        <translation>键值表如 db，文档如 routes.yaml</translation>
    </message>
    <message>
        <source>Create</source>
        <translation>创建</translation>
    </message>
    <message>
        <source>Name at least one environment</source>
        <translation>请至少填写一个环境</translation>
    </message>
    <message>
        <source>%1 exists already</source>
        <translation>%1 已存在</translation>
    </message>
    <message>
        <source>Use letters, digits and _ . -</source>
        <translation>名称只能包含英文字母、数字和 _ . -</translation>
    </message>
    <message>
        <source>Creates an empty document at %1.</source>
        <translation>将在 %1 创建空文档。</translation>
    </message>
    <message>
        <source>Creates an empty table of keys at %1.</source>
        <translation>将在 %1 创建空的键值表。</translation>
    </message>
    <message>
        <source>Override a public namespace</source>
        <translation>覆盖公共命名空间</translation>
    </message>
    <message>
        <source>Override</source>
        <translation>覆盖</translation>
    </message>
    <message>
        <source>%1, of %2</source>
        <translation>%1（属于 %2）</translation>
    </message>
    <message>
        <source>Creates %1, which inherits from the public namespace of %2. The keys that you set there override it for this app only.</source>
        <translation>将创建 %1，它继承 %2 的公共命名空间。在其中设置的键会覆盖公共值，且只对此应用生效。</translation>
    </message>
    <message>
        <source>Public namespace</source>
        <translation>公共命名空间</translation>
    </message>
    <message>
        <source>App</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Environments</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>Cluster</source>
        <translation>集群</translation>
    </message>
    <message>
        <source>Namespace</source>
        <translation>命名空间</translation>
    </message>
    <message>
        <source>A document, which keeps its text as it is written</source>
        <translation>文档，按原样保留文本</translation>
    </message>
</context>
<context>
    <name>leto::DeliveryStrip</name>
    <message>
        <source>%1: %2.</source>
        <translation>%1：%2。</translation>
    </message>
    <message>
        <source>%1: %2. Not yet: %3.</source>
        <translation>%1：%2。尚未获取：%3。</translation>
    </message>
    <message>
        <source>Instances</source>
        <translation>实例列表</translation>
    </message>
</context>
<context>
    <name>leto::DescriptionEdit</name>
    <message>
        <source>Description</source>
        <translation>描述</translation>
    </message>
    <message>
        <source>Optional: tell the reviewers why</source>
        <translation>可选：告诉审阅者变更的原因</translation>
    </message>
</context>
<context>
    <name>leto::Desktop</name>
    <message>
        <source>the window</source>
        <translation>窗口</translation>
    </message>
    <message>
        <source>%1 took too long</source>
        <translation>%1耗时过长</translation>
    </message>
</context>
<context>
    <name>leto::DetailPane</name>
    <message>
        <source>Select a row to see its full value, history and other environments.</source>
        <translation>选中一行，即可查看它的完整值、历史记录以及在其他环境中的值。</translation>
    </message>
    <message>
        <source>The conflicting versions</source>
        <translation>冲突各方的内容</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Comment</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Details of the row</source>
        <translation>此行的详情</translation>
    </message>
    <message>
        <source>Keep mine</source>
        <translation>保留我的</translation>
    </message>
    <message>
        <source>Take theirs</source>
        <translation>采用对方的</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Value (%1)</source>
        <translation>值（%1）</translation>
    </message>
    <message>
        <source>Click to show all %1</source>
        <translation>点击显示全部 %1</translation>
    </message>
    <message>
        <source>Base</source>
        <translation>原始</translation>
    </message>
    <message>
        <source>absent</source>
        <translation>不存在</translation>
    </message>
    <message>
        <source>Theirs</source>
        <translation>对方</translation>
    </message>
    <message>
        <source>%1 · %2</source>
        <translation>%1 · %2</translation>
    </message>
    <message>
        <source>deleted</source>
        <translation>已删除</translation>
    </message>
    <message>
        <source>Mine</source>
        <translation>我的</translation>
    </message>
    <message>
        <source>Reveal</source>
        <translation>显示明文</translation>
    </message>
    <message>
        <source>Mark as secret</source>
        <translation>标记为敏感项</translation>
    </message>
    <message>
        <source>This key looks like a password or token.</source>
        <translation>此键看起来是密码或令牌。</translation>
    </message>
    <message>
        <source>Inherited from %1. Editing it overrides it.</source>
        <translation>继承自 %1，编辑即可覆盖。</translation>
    </message>
    <message>
        <source>Overrides %1 from %2. Deleting the row brings that back.</source>
        <translation>覆盖了 %2 中的值 %1。删除此行即可恢复为该值。</translation>
    </message>
    <message>
        <source>Rule: %1</source>
        <translation>规则：%1</translation>
    </message>
    <message>
        <source>A secret. Type or paste a new value to replace it.</source>
        <translation>这是敏感项。输入或粘贴新值即可替换。</translation>
    </message>
</context>
<context>
    <name>leto::Discussion</name>
    <message>
        <source>Comment</source>
        <translation>评论</translation>
    </message>
    <message>
        <source>Discussion</source>
        <translation>讨论</translation>
    </message>
    <message>
        <source>Add a comment…</source>
        <translation>添加评论…</translation>
    </message>
    <message>
        <source>%1 proposed this</source>
        <translation>%1 发起了申请</translation>
    </message>
</context>
<context>
    <name>leto::DocumentPage</name>
    <message>
        <source>Fix the syntax before you review the draft.</source>
        <translation>请先改正语法错误，再审阅草稿。</translation>
    </message>
    <message>
        <source>Section</source>
        <translation>分段</translation>
    </message>
    <message>
        <source>Fix the marked cells before you review the draft.</source>
        <translation>请先修正标出的单元格，再审阅草稿。</translation>
    </message>
    <message>
        <source>Fix the syntax before you switch to the table.</source>
        <translation>请先修正语法，再切换到表格。</translation>
    </message>
    <message>
        <source>All sections</source>
        <translation>所有分段</translation>
    </message>
    <message>
        <source>Section %1</source>
        <translation>分段 %1</translation>
    </message>
    <message>
        <source>An edit of the text no longer fits it. %1</source>
        <translation>对文本的一处修改已不再适用。%1</translation>
    </message>
    <message>
        <source>The edit of %1 cannot be written into the text. %2</source>
        <translation>对 %1 的修改无法写入文本。%2</translation>
    </message>
    <message>
        <source>Edit the text</source>
        <translation>编辑文本</translation>
    </message>
    <message>
        <source>Revert it</source>
        <translation>还原</translation>
    </message>
    <message>
        <source>This override replaces the whole text of %1, so its clients get none of the keys that it lacks.</source>
        <translation>此覆盖替换了 %1 的整个文本，因此其客户端得不到它所缺少的键。</translation>
    </message>
    <message>
        <source>Override by key…</source>
        <translation>按键覆盖…</translation>
    </message>
    <message>
        <source>Override by key</source>
        <translation>按键覆盖</translation>
    </message>
</context>
<context>
    <name>leto::DocumentText</name>
    <message>
        <source>Plain text</source>
        <translation>纯文本</translation>
    </message>
    <message>
        <source>Fix the syntax first.</source>
        <translation>请先修正语法。</translation>
    </message>
    <message>
        <source>Put the cursor on a value, or select all to mark the whole document.</source>
        <translation>请将光标放在某个值上，或全选以标记整个文档。</translation>
    </message>
    <message>
        <source>Type or paste the document, or drop a file here.</source>
        <translation>输入或粘贴文档，或将文件拖到此处。</translation>
    </message>
    <message>
        <source>Valid %1</source>
        <translation>有效的 %1</translation>
    </message>
    <message>
        <source>Line %1, column %2</source>
        <translation>第 %1 行，第 %2 列</translation>
    </message>
</context>
<context>
    <name>leto::Draft</name>
    <message>
        <source>%1 has not been loaded yet</source>
        <translation>%1 尚未加载</translation>
    </message>
    <message>
        <source>%1, text view: %2</source>
        <translation>%1，文本视图：%2</translation>
    </message>
    <message>
        <source>The text is not in the draft yet</source>
        <translation>文本尚未写入草稿</translation>
    </message>
    <message>
        <source>%1, key %2: %3</source>
        <translation>%1，键 %2：%3</translation>
    </message>
    <message>
        <source>Revert</source>
        <translation>还原</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Keep mine</source>
        <translation>保留我的</translation>
    </message>
    <message>
        <source>Take theirs</source>
        <translation>采用对方的</translation>
    </message>
    <message>
        <source>Resolve conflict</source>
        <translation>解决冲突</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Edit text</source>
        <translation>编辑文本</translation>
    </message>
    <message>
        <source>Nothing was changed, because a secret could not be sealed. %1</source>
        <translation>无法加密敏感值，因此未做任何修改。%1</translation>
    </message>
    <message>
        <source>Mark as secret</source>
        <translation>标记为敏感项</translation>
    </message>
    <message>
        <source>Unmark the secret</source>
        <translation>取消敏感标记</translation>
    </message>
    <message>
        <source>Copy a proposal</source>
        <translation>复制申请</translation>
    </message>
    <message>
        <source>The store no longer has %1</source>
        <translation>配置库中已没有 %1</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Nothing was changed. This document has no keys, so edit its text.</source>
        <translation>未作任何修改，因为此文档不能按键查看。请编辑其文本。</translation>
    </message>
    <message>
        <source>Nothing was changed. %1</source>
        <translation>未作任何修改。%1</translation>
    </message>
    <message>
        <source>A document that has secret keys cannot be secret as a whole</source>
        <translation>含有敏感键的文档不能整体设为敏感项</translation>
    </message>
</context>
<context>
    <name>leto::DraftBanner</name>
    <message>
        <source>The draft is not saved, and would be lost if Leto closed now. %1</source>
        <translation>草稿尚未保存，现在关闭 Leto 会丢失草稿。%1</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>This namespace has been deleted.</source>
        <translation>此命名空间已被删除。</translation>
    </message>
    <message>
        <source>This namespace has been deleted. Your draft is kept, and can be released by restoring it.</source>
        <translation>此命名空间已被删除。你的草稿仍然保留，恢复命名空间即可发布。</translation>
    </message>
    <message>
        <source>Restore…</source>
        <translation>恢复…</translation>
    </message>
    <message>
        <source>Another window has a draft of this namespace. Each window keeps its own.</source>
        <translation>另一个窗口也有此命名空间的草稿，两份草稿互不影响。</translation>
    </message>
    <message>
        <source>There is another draft of this namespace (%1, saved %2).</source>
        <translation>此命名空间还有另一份草稿（%1，保存时间：%2）。</translation>
    </message>
    <message>
        <source>Switch to it</source>
        <translation>切换到该草稿</translation>
    </message>
    <message>
        <source>%1 You can edit and propose, but only an emergency is released.</source>
        <translation>%1你仍可编辑和发起申请，但只有紧急发布可以通过。</translation>
    </message>
</context>
<context>
    <name>leto::DraftFooter</name>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Save plan…</source>
        <translation>保存计划…</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>审阅</translation>
    </message>
    <message>
        <source>Write all changes to a file (%1)</source>
        <translation>把所有修改写入文件 (%1)</translation>
    </message>
    <message>
        <source>Read the diff, then release it (%1)</source>
        <translation>查看差异，然后发布 (%1)</translation>
    </message>
    <message>
        <source>Drop the changes to this namespace</source>
        <translation>放弃对此命名空间的修改</translation>
    </message>
    <message>
        <source>Drop the changes to these namespaces</source>
        <translation>放弃对这些命名空间的修改</translation>
    </message>
    <message>
        <source>in %1 namespaces</source>
        <translation>涉及 %1 个命名空间</translation>
    </message>
    <message>
        <source>in another namespace</source>
        <translation>在另一个命名空间中</translation>
    </message>
    <message>
        <source>in 1 namespace</source>
        <translation>涉及 1 个命名空间</translation>
    </message>
    <message>
        <source>Editing…</source>
        <translation>正在编辑…</translation>
    </message>
    <message>
        <source>%1 keys, no changes</source>
        <translation>共 %1 个键，没有修改</translation>
    </message>
    <message>
        <source>No changes</source>
        <translation>没有修改</translation>
    </message>
</context>
<context>
    <name>leto::DraftHeader</name>
    <message>
        <source>new namespace</source>
        <translation>新命名空间</translation>
    </message>
    <message>
        <source>no release yet</source>
        <translation>尚未发布</translation>
    </message>
    <message>
        <source>release %1 · %2 · %3</source>
        <translation>版本 %1 · %2 · %3</translation>
    </message>
    <message>
        <source>This namespace has unreleased changes</source>
        <translation>此命名空间有未发布的变更</translation>
    </message>
    <message>
        <source>offline copy · %1</source>
        <translation>离线副本 · %1</translation>
    </message>
    <message>
        <source>view only · %1</source>
        <translation>仅可查看 · %1</translation>
    </message>
    <message>
        <source>1 proposal</source>
        <translation>1 个申请</translation>
    </message>
    <message>
        <source>%1 proposals</source>
        <translation>%1 个申请</translation>
    </message>
    <message>
        <source>#%1 by %2: %3</source>
        <translation>#%1（%2）：%3</translation>
    </message>
    <message>
        <source>gray change</source>
        <translation>灰度中</translation>
    </message>
    <message>
        <source>A gray release is serving other values (%1)</source>
        <translation>部分客户端获取的值与这里不同（%1）</translation>
    </message>
    <message>
        <source>public</source>
        <translation>公共</translation>
    </message>
    <message>
        <source>Every app can read this namespace, and override its keys</source>
        <translation>所有应用都能读取此命名空间，并覆盖其中的键</translation>
    </message>
    <message>
        <source>overrides %1</source>
        <translation>覆盖 %1</translation>
    </message>
    <message>
        <source>overrides %1 (not read)</source>
        <translation>覆盖 %1（未能读取）</translation>
    </message>
    <message>
        <source>Inherits from release %1 of %2</source>
        <translation>继承自 %2 的版本 %1</translation>
    </message>
    <message>
        <source>The public namespace has no release in this environment</source>
        <translation>公共命名空间在此环境中尚未发布</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Promote…</source>
        <translation>同步配置…</translation>
    </message>
    <message>
        <source>History</source>
        <translation>发布历史</translation>
    </message>
    <message>
        <source>The Spring clients of every app get this namespace</source>
        <translation>所有应用的 Spring 客户端都会获得此命名空间</translation>
    </message>
</context>
<context>
    <name>leto::DraftKeeper</name>
    <message>
        <source>The drafts were not saved in time</source>
        <translation>草稿未能及时保存</translation>
    </message>
</context>
<context>
    <name>leto::DraftList</name>
    <message>
        <source>Drafts</source>
        <translation>草稿</translation>
    </message>
    <message>
        <source>Another window is working on this draft.</source>
        <translation>另一个窗口正在编辑此草稿。</translation>
    </message>
    <message>
        <source>Another window left this draft (%1). Click to continue it.</source>
        <translation>这是另一个窗口留下的草稿（%1），点击即可接着编辑。</translation>
    </message>
    <message>
        <source>The namespace of this draft has been deleted.</source>
        <translation>此草稿的命名空间已被删除。</translation>
    </message>
    <message>
        <source>This draft belongs to %1. Connect to it to continue.</source>
        <translation>此草稿属于 %1，连接到那里即可继续编辑。</translation>
    </message>
</context>
<context>
    <name>leto::DraftPage</name>
    <message>
        <source>Loading %1…</source>
        <translation>正在加载 %1…</translation>
    </message>
    <message>
        <source>The text of %1 cannot be read, and is not saved as text because it may hold a secret. What you typed since it could last be read is lost when Leto closes.</source>
        <translation>%1 的文本无法解析，且可能含有敏感值，因此不会以文本形式保存。上次成功解析之后输入的内容将在关闭 Leto 后丢失。</translation>
    </message>
    <message>
        <source>The draft of %1 could not be saved, and is lost when Leto closes. %2</source>
        <translation>%1 的草稿无法保存，关闭 Leto 后将会丢失。%2</translation>
    </message>
    <message>
        <source>The changes to this namespace were discarded.</source>
        <translation>已放弃对此命名空间的修改。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>No changes to save.</source>
        <translation>没有可保存的修改。</translation>
    </message>
</context>
<context>
    <name>leto::DraftReviewPage</name>
    <message>
        <source>Review</source>
        <translation>审阅</translation>
    </message>
    <message>
        <source>Loading the drafts…</source>
        <translation>正在加载草稿…</translation>
    </message>
    <message>
        <source>Nothing to review</source>
        <translation>没有待审阅的内容</translation>
    </message>
    <message>
        <source>Edit a namespace, then press %1 to read the change here.</source>
        <translation>编辑命名空间后按 %1，即可在这里查看变更。</translation>
    </message>
    <message>
        <source>A draft has an error</source>
        <translation>有一份草稿需要先改正</translation>
    </message>
    <message>
        <source>Fix it, then press %1 again.</source>
        <translation>改正后再按一次 %1。</translation>
    </message>
    <message>
        <source>Go there</source>
        <translation>前往改正</translation>
    </message>
    <message>
        <source>%1 entry is new or changed since you opened this review. It is unticked until you have read it.</source>
        <translation>打开审阅后，有 %1 个变更项是新出现或有改动的。在你查看之前，它们不会被勾选。</translation>
    </message>
    <message>
        <source>%1 entries are new or changed since you opened this review. They are unticked until you have read them.</source>
        <translation>打开审阅后，有 %1 个变更项是新出现或有改动的。在你查看之前，它们不会被勾选。</translation>
    </message>
    <message>
        <source>Tic&amp;k them</source>
        <translation>勾选它们(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Leave them out</source>
        <translation>暂不提交它们(&amp;L)</translation>
    </message>
    <message>
        <source>Nothing was submitted, because the drafts changed. Tick the new entries or leave them out first.</source>
        <translation>草稿有变动，未提交任何内容。请先勾选新的变更项，或选择暂不提交它们。</translation>
    </message>
    <message>
        <source>Add entries from the review</source>
        <translation>从审阅中添加变更项</translation>
    </message>
</context>
<context>
    <name>leto::EditorPage</name>
    <message>
        <source>Filter…</source>
        <translation>过滤…</translation>
    </message>
    <message>
        <source>Filter by key, value or comment</source>
        <translation>按键、值或备注过滤</translation>
    </message>
    <message>
        <source>Changed only</source>
        <translation>只看修改</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Show the details of the row</source>
        <translation>显示此行的详情</translation>
    </message>
    <message>
        <source>Show the conflict</source>
        <translation>查看冲突</translation>
    </message>
    <message>
        <source>Next conflict</source>
        <translation>下一处冲突</translation>
    </message>
    <message>
        <source>No row matches the filter.
Press Esc in the filter to see all rows.</source>
        <translation>没有符合过滤条件的行。
在过滤框中按 Esc 可显示所有行。</translation>
    </message>
    <message>
        <source>Fix the marked cells before you switch to the text.</source>
        <translation>请先改正标出的单元格，再切换到文本。</translation>
    </message>
    <message>
        <source>Fix the marked cells before you review the draft.</source>
        <translation>请先改正标出的单元格，再审阅草稿。</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Both</source>
        <translation>并排</translation>
    </message>
    <message>
        <source>No changes.
Turn off “Changed only” to see all rows.</source>
        <translation>没有任何修改。
关闭“只看修改”可显示所有行。</translation>
    </message>
    <message>
        <source>No keys yet.
Type one, paste rows or key=value lines, or drop a file here.</source>
        <translation>这里还没有键。
可以直接输入，粘贴表格行或 key=value 文本，也可以把文件拖到这里。</translation>
    </message>
</context>
<context>
    <name>leto::EntryPane</name>
    <message>
        <source>Part of the entry</source>
        <translation>变更项的字段</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Comment</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>键</translation>
    </message>
</context>
<context>
    <name>leto::EnvironmentBadge</name>
    <message>
        <source>Protected environment %1</source>
        <translation>受保护的环境 %1</translation>
    </message>
    <message>
        <source>Environment %1</source>
        <translation>环境 %1</translation>
    </message>
    <message>
        <source>A release here needs one more confirmation</source>
        <translation>在此环境发布需要再确认一次</translation>
    </message>
</context>
<context>
    <name>leto::EnvironmentsDialog</name>
    <message>
        <source>Order of environments</source>
        <translation>环境顺序</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Environments</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>Earlier</source>
        <translation>前移</translation>
    </message>
    <message>
        <source>Later</source>
        <translation>后移</translation>
    </message>
    <message>
        <source>Changes are promoted from the first to the last. This order applies to every app, for the whole team.</source>
        <translation>变更从第一个环境依次同步到最后一个。此顺序对所有应用和整个团队生效，用于导航树、比较和概览。</translation>
    </message>
</context>
<context>
    <name>leto::ExportDialog</name>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>The namespace %1, as a file</source>
        <translation>命名空间 %1，导出为文件</translation>
    </message>
    <message>
        <source>The environment %1, as a folder</source>
        <translation>环境 %1，导出为文件夹</translation>
    </message>
    <message>
        <source>The app %1, as a folder</source>
        <translation>应用 %1，导出为文件夹</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>&amp;What</source>
        <translation>范围(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Format</source>
        <translation>格式(&amp;F)</translation>
    </message>
    <message>
        <source>The document&apos;s text, as it is</source>
        <translation>文档原文</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>There is nothing released at %1</source>
        <translation>%1 没有已发布的内容</translation>
    </message>
    <message>
        <source>What is released now. The edits in your draft are not included.</source>
        <translation>导出当前已发布的内容，不含草稿中的修改。</translation>
    </message>
    <message>
        <source>What is released now.</source>
        <translation>导出当前已发布的内容。</translation>
    </message>
    <message>
        <source>Export into a folder</source>
        <translation>导出到文件夹</translation>
    </message>
    <message>
        <source>Export to a file</source>
        <translation>导出到文件</translation>
    </message>
    <message>
        <source>%1 is not empty. Files of the same names will be replaced.</source>
        <translation>%1 不是空文件夹，同名文件将被覆盖。</translation>
    </message>
    <message>
        <source>Writing…</source>
        <translation>正在写入…</translation>
    </message>
    <message>
        <source>Export there</source>
        <translation>仍然导出</translation>
    </message>
    <message>
        <source>Secrets are written as a placeholder. Importing that leaves each secret as it is.</source>
        <translation>敏感值会导出为占位符。导入占位符时，各敏感值保持不变。</translation>
    </message>
    <message>
        <source>%1 has no keys. Export its text.</source>
        <translation>%1 没有键。请导出其文本。</translation>
    </message>
    <message>
        <source>&amp;Nested, as a tree</source>
        <translation>嵌套为树(&amp;N)</translation>
    </message>
    <message>
        <source>Its keys, as %1</source>
        <translation>它的键，格式为 %1</translation>
    </message>
    <message>
        <source>As &amp;UTF-8, without \u escapes</source>
        <translation>写为 UTF-8，不用 \u 转义(&amp;U)</translation>
    </message>
    <message>
        <source>Spring Boot and Java read properties as Latin-1, and would garble such text.</source>
        <translation>Spring Boot 和 Java 按 Latin-1 读取 properties，这样的文本会变成乱码。</translation>
    </message>
    <message>
        <source>%1 of every app, as a folder</source>
        <translation>所有应用的 %1，导出为文件夹</translation>
    </message>
    <message>
        <source>Every app, as a folder</source>
        <translation>所有应用，导出为文件夹</translation>
    </message>
    <message>
        <source>Now, or a time such as 2027-03-01 08:00 or 2h</source>
        <translation>现在；或输入时间，例如 2027-03-01 08:00 或 2h</translation>
    </message>
    <message>
        <source>As &amp;one file, to compare or promote on another server</source>
        <translation>导出为单个文件，供另一台服务器比较和同步(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;As of</source>
        <translation>时间点(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Layout</source>
        <translation>目录结构(&amp;L)</translation>
    </message>
    <message>
        <source>What was released then.</source>
        <translation>导出当时已发布的内容。</translation>
    </message>
    <message>
        <source>Exported to %1.</source>
        <translation>已导出到 %1。</translation>
    </message>
</context>
<context>
    <name>leto::FindBar</name>
    <message>
        <source>Match case</source>
        <translation>区分大小写</translation>
    </message>
    <message>
        <source>Replace with</source>
        <translation>替换为</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Replace all</source>
        <translation>全部替换</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>Previous match (Shift+Enter)</source>
        <translation>上一个匹配项 (Shift+Enter)</translation>
    </message>
    <message>
        <source>Next match (Enter)</source>
        <translation>下一个匹配项 (Enter)</translation>
    </message>
    <message>
        <source>Close (Esc)</source>
        <translation>关闭 (Esc)</translation>
    </message>
    <message>
        <source>Not found</source>
        <translation>未找到</translation>
    </message>
    <message>
        <source>%1 replaced</source>
        <translation>已替换 %1 处</translation>
    </message>
</context>
<context>
    <name>leto::FindingsView</name>
    <message>
        <source>What else the change does</source>
        <translation>此变更的其他影响</translation>
    </message>
    <message>
        <source>Cop&amp;y them here</source>
        <translation>复制到这里(&amp;Y)</translation>
    </message>
    <message>
        <source>They are the unticked entries below. Read them, and tick those that may be released.</source>
        <translation>即下方未勾选的变更项。请查看，确认可以发布后再勾选。</translation>
    </message>
    <message>
        <source>Read them first, or ask their authors to release or revoke them.</source>
        <translation>请先查看，或请其作者发布或撤销。</translation>
    </message>
    <message>
        <source>I have re&amp;ad them</source>
        <translation>我已查看(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Show them</source>
        <translation>查看它们(&amp;S)</translation>
    </message>
    <message>
        <source>List all</source>
        <translation>全部列出</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>I accept this</source>
        <translation>我同意</translation>
    </message>
</context>
<context>
    <name>leto::FormDialog</name>
    <message>
        <source>Waiting for the answer…</source>
        <translation>正在等待响应…</translation>
    </message>
</context>
<context>
    <name>leto::FormatBox</name>
    <message>
        <source>Properties</source>
        <translation>Properties</translation>
    </message>
    <message>
        <source>Shell script</source>
        <translation>Shell 脚本</translation>
    </message>
</context>
<context>
    <name>leto::FreezesPane</name>
    <message>
        <source>In a freeze, only an admin&apos;s emergency release passes, and schedules are held.</source>
        <translation>封版期间只有管理员的紧急发布可以通过，定时发布会被搁置。</translation>
    </message>
    <message>
        <source>Freezes</source>
        <translation>封版</translation>
    </message>
    <message>
        <source>Scope</source>
        <translation>范围</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Begins</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Ends</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Added by</source>
        <translation>添加者</translation>
    </message>
    <message>
        <source>Nothing is frozen. Add a freeze for a sale, a holiday or an incident.</source>
        <translation>当前没有封版。可为大促、节假日或故障处理添加封版。</translation>
    </message>
    <message>
        <source>Add a freeze…</source>
        <translation>添加封版…</translation>
    </message>
    <message>
        <source>Lift</source>
        <translation>解除</translation>
    </message>
    <message>
        <source>This lifts the freeze on %1 at once. Schedules that it has held stay held.</source>
        <translation>将立即解除 %1 的封版。已因此搁置的定时发布仍保持搁置。</translation>
    </message>
    <message>
        <source>Lift it</source>
        <translation>确认解除</translation>
    </message>
    <message>
        <source>in force</source>
        <translation>生效中</translation>
    </message>
    <message>
        <source>to come</source>
        <translation>未开始</translation>
    </message>
    <message>
        <source>Add a freeze</source>
        <translation>添加封版</translation>
    </message>
    <message>
        <source>Freeze</source>
        <translation>封版</translation>
    </message>
    <message>
        <source>*/prod, APP, APP/ENV, an address, or *</source>
        <translation>*/prod、应用、应用/环境、地址或 *</translation>
    </message>
    <message>
        <source>Shown to whoever wants to release</source>
        <translation>会显示给想要发布的人</translation>
    </message>
    <message>
        <source>The times are your local ones. People can still edit, propose and approve.</source>
        <translation>时间为你的本地时间。大家仍可编辑、发起申请和审批。</translation>
    </message>
    <message>
        <source>Enter what to freeze. * is everything.</source>
        <translation>请输入封版范围。* 表示全部。</translation>
    </message>
    <message>
        <source>Proposals that are scheduled within it, and will be held: %1</source>
        <translation>定时发布落在此期间、届时将被搁置的申请：%1</translation>
    </message>
</context>
<context>
    <name>leto::GrantsPane</name>
    <message>
        <source>read</source>
        <translation>只能查看</translation>
    </message>
    <message>
        <source>read and propose</source>
        <translation>查看、发起申请</translation>
    </message>
    <message>
        <source>read, propose, approve and release</source>
        <translation>查看、发起申请、批准、发布</translation>
    </message>
    <message>
        <source>everything, and grant roles</source>
        <translation>所有操作，包括授权</translation>
    </message>
    <message>
        <source>Roles</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>On</source>
        <translation>范围</translation>
    </message>
    <message>
        <source>Allows</source>
        <translation>权限</translation>
    </message>
    <message>
        <source>Grant a role…</source>
        <translation>授予角色…</translation>
    </message>
    <message>
        <source>Revoke role</source>
        <translation>收回角色</translation>
    </message>
    <message>
        <source>Roles of %1</source>
        <translation>%1 的角色</translation>
    </message>
    <message>
        <source>nothing: the app is deleted</source>
        <translation>无：应用已删除</translation>
    </message>
    <message>
        <source>No role yet, so this user sees nothing.</source>
        <translation>还没有角色，此用户看不到任何内容。</translation>
    </message>
    <message>
        <source>Grant a role</source>
        <translation>授予角色</translation>
    </message>
    <message>
        <source>Grant</source>
        <translation>授予</translation>
    </message>
    <message>
        <source>APP, APP/ENV, an address, or *</source>
        <translation>应用、应用/环境、地址或 *</translation>
    </message>
    <message>
        <source>Enter the role&apos;s scope. * is everything.</source>
        <translation>请填写角色的范围，* 表示全部。</translation>
    </message>
    <message>
        <source>This role is your own. You may need another admin to get it back.</source>
        <translation>这是你自己的角色，收回后可能需要其他管理员才能恢复。</translation>
    </message>
    <message>
        <source>Remove my role</source>
        <translation>仍然收回</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>read, also the audit log and the accounts</source>
        <translation>读取，包括审计日志和账号</translation>
    </message>
    <message>
        <source>No role yet. Each member gets what you grant to the group.</source>
        <translation>还没有角色。授予用户组的角色，每个成员都会获得。</translation>
    </message>
    <message>
        <source>No role of their own. They have those of their groups.</source>
        <translation>没有自己的角色，但拥有其所在用户组的角色。</translation>
    </message>
    <message>
        <source>A user, or @GROUP</source>
        <translation>用户，或 @用户组</translation>
    </message>
    <message>
        <source>Any part may be *, as in */dev. This replaces their role on exactly that scope, but audit stands beside the others.</source>
        <translation>任何部分都可以是 *，如 */dev。这会替换其在该范围上的角色，但“审计”可与其他角色并存。</translation>
    </message>
    <message>
        <source>Granted to</source>
        <translation>授予对象</translation>
    </message>
</context>
<context>
    <name>leto::GrayPage</name>
    <message>
        <source>Chosen instances</source>
        <translation>命中的实例</translation>
    </message>
    <message>
        <source>Instance</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>Received</source>
        <translation>已获取</translation>
    </message>
    <message>
        <source>All instances</source>
        <translation>所有实例</translation>
    </message>
    <message>
        <source>Copy to my draft</source>
        <translation>复制到我的草稿</translation>
    </message>
    <message>
        <source>Copies these edits to your draft, so that you keep them if you abandon the gray change.</source>
        <translation>保留这些修改以便继续编辑，例如在放弃灰度之前。</translation>
    </message>
    <message>
        <source>Abandon…</source>
        <translation>放弃灰度…</translation>
    </message>
    <message>
        <source>Widen or narrow…</source>
        <translation>调整灰度范围…</translation>
    </message>
    <message>
        <source>Release to all…</source>
        <translation>全量发布…</translation>
    </message>
    <message>
        <source>Reading the gray change…</source>
        <translation>正在读取灰度变更…</translation>
    </message>
    <message>
        <source>The gray change cannot be read</source>
        <translation>无法读取灰度变更</translation>
    </message>
    <message>
        <source>%1 has no gray change</source>
        <translation>%1 没有灰度变更</translation>
    </message>
    <message>
        <source>For a gray release, press %1 to review your edits, and then %2.</source>
        <translation>要先在部分客户端上试用修改，请按 %1 审阅，再按 %2。</translation>
    </message>
    <message>
        <source>Only these clients get it: %1. The others get release %2.</source>
        <translation>仅对这些客户端生效：%1。其他客户端获取版本 %2。</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>not yet</source>
        <translation>否</translation>
    </message>
    <message>
        <source>%1 of %2 chosen instances have it. Not chosen: %3.</source>
        <translation>命中的 %2 个实例中，%1 个已获取。未命中：%3。</translation>
    </message>
    <message>
        <source>No instance reads this namespace yet.</source>
        <translation>还没有实例读取此命名空间。</translation>
    </message>
    <message>
        <source>No instance is chosen. Widen the gray change.</source>
        <translation>没有命中任何实例。请扩大灰度范围。</translation>
    </message>
    <message>
        <source>Its clients go back to the release.</source>
        <translation>命中灰度的客户端将回到正式版本。</translation>
    </message>
    <message>
        <source>Who gets the gray change</source>
        <translation>灰度范围</translation>
    </message>
    <message>
        <source>Abandon the gray change</source>
        <translation>放弃灰度变更</translation>
    </message>
    <message>
        <source>Gray: %1</source>
        <translation>灰度：%1</translation>
    </message>
    <message>
        <source>There is no gray change.</source>
        <translation>没有灰度变更。</translation>
    </message>
    <message>
        <source>It replaces the whole text, so its clients get nothing of later releases.</source>
        <translation>它替换整个文本，因此其客户端得不到之后版本的任何内容。</translation>
    </message>
    <message>
        <source>%1 conflict with a later release. Gray clients keep the gray value. Resolve it when you release to all.</source>
        <translation>与之后的版本有 %1 处冲突。命中的客户端仍使用灰度值，请在全量发布时解决。</translation>
    </message>
    <message>
        <source>%1 conflicts with later releases. Gray clients keep the gray values. Resolve them when you release to all.</source>
        <translation>与之后的版本有 %1 处冲突。命中的客户端仍使用灰度值，请在全量发布时解决。</translation>
    </message>
    <message>
        <source>%1 of %2 chosen instance has it. Not chosen: %3.</source>
        <translation>命中的 %2 个实例中，%1 个已收到。未命中：%3。</translation>
    </message>
</context>
<context>
    <name>leto::GridCommands</name>
    <message>
        <source>Revert</source>
        <translation>还原</translation>
    </message>
    <message>
        <source>Delete or restore rows</source>
        <translation>删除或恢复行</translation>
    </message>
    <message>
        <source>An inherited key can be overridden here, but deleted only in %1.</source>
        <translation>继承的键可以在这里覆盖，但只能在 %1 中删除。</translation>
    </message>
    <message>
        <source>Insert row</source>
        <translation>插入行</translation>
    </message>
    <message>
        <source>To move rows, clear the sort and the filter.</source>
        <translation>排序或过滤时不能移动行。</translation>
    </message>
    <message>
        <source>Move rows</source>
        <translation>移动行</translation>
    </message>
    <message>
        <source>Nothing was cut. Secrets cannot be copied.</source>
        <translation>敏感值不会放入剪贴板，因此未剪切任何内容。</translation>
    </message>
    <message>
        <source>Cut</source>
        <translation>剪切</translation>
    </message>
    <message>
        <source>Nothing was pasted. %1</source>
        <translation>未粘贴任何内容。%1</translation>
    </message>
    <message>
        <source>Keep mine</source>
        <translation>保留我的</translation>
    </message>
    <message>
        <source>Take theirs</source>
        <translation>采用对方的</translation>
    </message>
    <message>
        <source>Insert a row above</source>
        <translation>在上方插入行</translation>
    </message>
    <message>
        <source>Insert a row below</source>
        <translation>在下方插入行</translation>
    </message>
    <message>
        <source>Delete rows</source>
        <translation>删除行</translation>
    </message>
    <message>
        <source>Restore rows</source>
        <translation>恢复行</translation>
    </message>
    <message>
        <source>Mark as secret</source>
        <translation>标记为敏感项</translation>
    </message>
    <message>
        <source>Unmark the secret</source>
        <translation>取消敏感标记</translation>
    </message>
    <message>
        <source>History of this key</source>
        <translation>此键的历史</translation>
    </message>
    <message>
        <source>Select an element of a list first. To start a list, add a key such as hosts[0].</source>
        <translation>请先选择列表中的一个元素。要新建列表，请添加 hosts[0] 这样的键。</translation>
    </message>
    <message>
        <source>Insert a list element</source>
        <translation>插入列表元素</translation>
    </message>
    <message>
        <source>To move a document&apos;s keys, edit its text (%1).</source>
        <translation>文档的键需在其文本中移动（%1）。</translation>
    </message>
    <message>
        <source>Insert a list element above</source>
        <translation>在上方插入列表元素</translation>
    </message>
    <message>
        <source>Insert a list element below</source>
        <translation>在下方插入列表元素</translation>
    </message>
    <message>
        <source>No changed rows are shown.</source>
        <translation>显示的行都没有修改。</translation>
    </message>
</context>
<context>
    <name>leto::GridDelegate</name>
    <message>
        <source>they deleted it</source>
        <translation>对方已删除</translation>
    </message>
    <message>
        <source>theirs</source>
        <translation>对方</translation>
    </message>
    <message>
        <source>was</source>
        <translation>原为</translation>
    </message>
    <message>
        <source>add a key…</source>
        <translation>添加键…</translation>
    </message>
    <message>
        <source>back to</source>
        <translation>恢复为</translation>
    </message>
    <message>
        <source>overrides</source>
        <translation>覆盖</translation>
    </message>
    <message>
        <source>secret?</source>
        <translation>敏感项？</translation>
    </message>
    <message>
        <source>%1 keys</source>
        <translation>%1 个键</translation>
    </message>
    <message>
        <source>%1 changed</source>
        <translation>%1 个已修改</translation>
    </message>
    <message>
        <source>through an alias</source>
        <translation>通过别名</translation>
    </message>
    <message>
        <source>from</source>
        <translation>来自</translation>
    </message>
    <message>
        <source>%1 key</source>
        <translation>%1 个键</translation>
    </message>
</context>
<context>
    <name>leto::GridEditor</name>
    <message>
        <source>Set type</source>
        <translation>设置类型</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Add row</source>
        <translation>添加行</translation>
    </message>
    <message>
        <source>Write string, number, boolean or json, or press Esc.</source>
        <translation>请填写 string、number、boolean 或 json，或按 Esc 取消。</translation>
    </message>
</context>
<context>
    <name>leto::GridModel</name>
    <message>
        <source>Added</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>Changed</source>
        <translation>已修改</translation>
    </message>
    <message>
        <source>Moved</source>
        <translation>已移动</translation>
    </message>
    <message>
        <source>Deleted</source>
        <translation>已删除</translation>
    </message>
    <message>
        <source>Conflict</source>
        <translation>冲突</translation>
    </message>
    <message>
        <source>Add a key</source>
        <translation>添加键</translation>
    </message>
    <message>
        <source>%1 · %2</source>
        <translation>%1 · %2</translation>
    </message>
    <message>
        <source>Release %1 by %2, %3</source>
        <translation>版本 %1，由 %2 发布，%3</translation>
    </message>
    <message>
        <source>%1

Released:
%2</source>
        <translation>%1

已发布的值：
%2</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变更</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>键</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Comment</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Last changed</source>
        <translation>最后修改</translation>
    </message>
    <message>
        <source>Inherited. Editing it overrides it.</source>
        <translation>继承的键，编辑即可覆盖。</translation>
    </message>
    <message>
        <source>Overrides the public value</source>
        <translation>覆盖了公共值</translation>
    </message>
    <message>
        <source>This looks like a password or token. %1 marks it as secret.</source>
        <translation>这看起来是密码或令牌。按 %1 可标记为敏感项。</translation>
    </message>
    <message>
        <source>A secret. %1 reveals it.</source>
        <translation>这是敏感项。按 %1 显示明文。</translation>
    </message>
    <message>
        <source>Public value:
%1</source>
        <translation>公共值：
%1</translation>
    </message>
    <message>
        <source>Rule: %1</source>
        <translation>规则：%1</translation>
    </message>
    <message>
        <source>It comes through the alias in line %1.</source>
        <translation>它来自第 %1 行的别名。</translation>
    </message>
    <message>
        <source>It comes from %1, through the alias in line %2.</source>
        <translation>它通过第 %2 行的别名来自 %1。</translation>
    </message>
    <message>
        <source>list</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>map</source>
        <translation>映射</translation>
    </message>
</context>
<context>
    <name>leto::GridView</name>
    <message>
        <source>%1 is not a type: write string, number, boolean or json</source>
        <translation>%1 不是类型：请填写 string、number、boolean 或 json</translation>
    </message>
    <message>
        <source>The clipboard holds no keys</source>
        <translation>剪贴板中没有键</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 项</translation>
    </message>
    <message>
        <source>The clipboard holds %1 rows, but there are only %2 from here on</source>
        <translation>剪贴板中有 %1 行，但从这里往下只有 %2 行</translation>
    </message>
    <message>
        <source>The clipboard holds more columns than fit here</source>
        <translation>剪贴板中的列太多，这里放不下</translation>
    </message>
    <message>
        <source>Several rows cannot have the same key</source>
        <translation>多行不能使用同一个键</translation>
    </message>
    <message>
        <source>The clipboard holds no text</source>
        <translation>剪贴板中没有文本</translation>
    </message>
    <message>
        <source>The %1 lines were pasted as one text. To paste one on each row, select those rows first.</source>
        <translation>这 %1 行已作为一整段文本粘贴。如需逐行粘贴，请先选中相应的行。</translation>
    </message>
    <message>
        <source>Fill down</source>
        <translation>向下填充</translation>
    </message>
    <message>
        <source>Keys and values</source>
        <translation>键和值</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清空</translation>
    </message>
    <message>
        <source>A secret cannot be filled down. Select the cells and type the value.</source>
        <translation>敏感值不能向下填充。请选中单元格后输入值。</translation>
    </message>
</context>
<context>
    <name>leto::GroupsPane</name>
    <message>
        <source>Groups</source>
        <translation>用户组</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Members</source>
        <translation>成员</translation>
    </message>
    <message>
        <source>Roles</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>Add group…</source>
        <translation>添加用户组…</translation>
    </message>
    <message>
        <source>Remove group</source>
        <translation>移除用户组</translation>
    </message>
    <message>
        <source>The members of @%1 lose the roles that they have through it.</source>
        <translation>@%1 的成员将失去通过该组获得的角色。</translation>
    </message>
    <message>
        <source>Remove it</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>local</source>
        <translation>本地</translation>
    </message>
    <message>
        <source>from the provider: %1</source>
        <translation>来自身份提供方：%1</translation>
    </message>
    <message>
        <source>No groups yet. Grant roles to a group, and each of its members has them.</source>
        <translation>还没有用户组。把角色授予用户组，其每个成员都会获得。</translation>
    </message>
    <message>
        <source>You are in no group.</source>
        <translation>你不属于任何用户组。</translation>
    </message>
    <message>
        <source>Add a group</source>
        <translation>添加用户组</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Are added here</source>
        <translation>在此添加</translation>
    </message>
    <message>
        <source>Come from the identity provider</source>
        <translation>来自身份提供方</translation>
    </message>
    <message>
        <source>Its group</source>
        <translation>对应的组</translation>
    </message>
    <message>
        <source>A name, an id, or a directory&apos;s DN</source>
        <translation>名称、ID 或目录服务中的 DN</translation>
    </message>
    <message>
        <source>Enter the group as the provider names it.</source>
        <translation>请按身份提供方的写法输入用户组。</translation>
    </message>
</context>
<context>
    <name>leto::HistoryModel</name>
    <message>
        <source>Emergency (%1): %2</source>
        <translation>紧急发布（%1）：%2</translation>
    </message>
    <message>
        <source>Release</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Author</source>
        <translation>作者</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>变更</translation>
    </message>
    <message>
        <source>Fingerprint</source>
        <translation>指纹</translation>
    </message>
</context>
<context>
    <name>leto::HistoryPage</name>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Filter by key…</source>
        <translation>按键过滤…</translation>
    </message>
    <message>
        <source>Filter by key</source>
        <translation>按键过滤</translation>
    </message>
    <message>
        <source>History</source>
        <translation>发布历史</translation>
    </message>
    <message>
        <source>Roll back &amp;to this</source>
        <translation>回滚到此版本(&amp;T)</translation>
    </message>
    <message>
        <source>Reading the history…</source>
        <translation>正在读取发布历史…</translation>
    </message>
    <message>
        <source>No such namespace</source>
        <translation>命名空间不存在</translation>
    </message>
    <message>
        <source>Its history starts with its first release.</source>
        <translation>首次发布后就会有发布历史。</translation>
    </message>
    <message>
        <source>No release changed %1</source>
        <translation>没有版本改动过 %1</translation>
    </message>
    <message>
        <source>The filter takes a whole key, in its exact case. Clear it to see every release.</source>
        <translation>过滤时须输入完整的键，并区分大小写。清空过滤框可查看所有版本。</translation>
    </message>
    <message>
        <source>No releases yet</source>
        <translation>尚未发布</translation>
    </message>
    <message>
        <source>Edit the namespace, then press %1 to review and release.</source>
        <translation>编辑命名空间，然后按 %1 审阅并发布。</translation>
    </message>
    <message>
        <source>Reading the diff…</source>
        <translation>正在读取差异…</translation>
    </message>
    <message>
        <source>Release %1, by %2 on %3</source>
        <translation>版本 %1，由 %2 发布于 %3</translation>
    </message>
    <message>
        <source>From release %1 to release %2</source>
        <translation>从版本 %1 到版本 %2</translation>
    </message>
    <message>
        <source>Roll back to &amp;before this</source>
        <translation>回滚到此版本之前(&amp;B)</translation>
    </message>
    <message>
        <source>Roll &amp;back to release %1</source>
        <translation>回滚到版本 %1(&amp;B)</translation>
    </message>
    <message>
        <source>Preparing the rollback…</source>
        <translation>正在计算回滚内容…</translation>
    </message>
    <message>
        <source>The namespace already matches release %1.</source>
        <translation>命名空间的当前内容已与版本 %1 相同。</translation>
    </message>
    <message>
        <source>History: %1</source>
        <translation>发布历史：%1</translation>
    </message>
    <message>
        <source>Emergency release %1, by %2 on %3</source>
        <translation>版本 %1，由 %2 紧急发布于 %3</translation>
    </message>
    <message>
        <source>Show the whole change</source>
        <translation>显示整个变更</translation>
    </message>
    <message>
        <source>Revert this release, and keep later ones…</source>
        <translation>还原此版本，保留之后的版本…</translation>
    </message>
    <message>
        <source>Revert the whole change…</source>
        <translation>还原整个变更…</translation>
    </message>
    <message>
        <source>Roll the key back to &amp;before this</source>
        <translation>将此键回滚到此版本之前(&amp;B)</translation>
    </message>
    <message>
        <source>Roll the key &amp;back to release %1</source>
        <translation>将此键回滚到版本 %1(&amp;B)</translation>
    </message>
    <message>
        <source>Roll the key back &amp;to this</source>
        <translation>将此键回滚到此版本(&amp;T)</translation>
    </message>
    <message>
        <source>Change %1</source>
        <translation>变更 %1</translation>
    </message>
    <message>
        <source>The key is already as it was in release %1.</source>
        <translation>此键已与版本 %1 中的相同。</translation>
    </message>
</context>
<context>
    <name>leto::HistoryTable</name>
    <message>
        <source>Releases</source>
        <translation>版本列表</translation>
    </message>
</context>
<context>
    <name>leto::HitModel</name>
    <message>
        <source>Include in the replacement (Space)</source>
        <translation>纳入替换（空格键）</translation>
    </message>
    <message>
        <source>Namespace</source>
        <translation>命名空间</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>键</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Comment</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>A replacement skips secrets and gray changes</source>
        <translation>替换不会改动敏感项和灰度变更</translation>
    </message>
    <message>
        <source>%1 (gray)</source>
        <translation>%1（灰度）</translation>
    </message>
</context>
<context>
    <name>leto::HitTable</name>
    <message>
        <source>Keys that match</source>
        <translation>匹配的键</translation>
    </message>
</context>
<context>
    <name>leto::ImportDialog</name>
    <message>
        <source>Import %1</source>
        <translation>导入 %1</translation>
    </message>
    <message>
        <source>APP/ENV/NAMESPACE</source>
        <translation>应用/环境/命名空间</translation>
    </message>
    <message>
        <source>APP or APP/ENV</source>
        <translation>应用 或 应用/环境</translation>
    </message>
    <message>
        <source>Choose a format…</source>
        <translation>选择格式…</translation>
    </message>
    <message>
        <source>By file extension</source>
        <translation>按各文件名判断</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>编码</translation>
    </message>
    <message>
        <source>&amp;Delete keys that the file lacks, and take its order</source>
        <translation>删除文件中没有的键，并采用文件中的顺序(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Delete keys that the files lack, and take their order</source>
        <translation>删除这些文件中没有的键，并采用文件中的顺序(&amp;D)</translation>
    </message>
    <message>
        <source>Read &amp;as</source>
        <translation>读取格式(&amp;A)</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>&amp;Into</source>
        <translation>导入到(&amp;I)</translation>
    </message>
    <message>
        <source>Add to the draft</source>
        <translation>加入草稿</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>审阅</translation>
    </message>
    <message>
        <source>An environment: each file of the folder is a namespace.</source>
        <translation>导入为环境：文件夹中的每个文件是一个命名空间。</translation>
    </message>
    <message>
        <source>An app: the folder holds a folder for each environment.</source>
        <translation>导入为应用：每个子文件夹是一个环境。</translation>
    </message>
    <message>
        <source>An address such as shop/dev/application.</source>
        <translation>请填写地址，例如 shop/dev/application。</translation>
    </message>
    <message>
        <source>The file&apos;s text replaces the document %1.</source>
        <translation>文件内容将替换文档 %1。</translation>
    </message>
    <message>
        <source>Keys that %1 has are updated, and new ones are added.</source>
        <translation>%1 中已有的键会被更新，没有的键会被添加。</translation>
    </message>
    <message>
        <source>Creates %1, a document that keeps the file&apos;s text as it is.</source>
        <translation>将创建文档 %1，原样保留文件内容。</translation>
    </message>
    <message>
        <source>Creates %1, a table of keys.</source>
        <translation>将创建键值表 %1。</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>Nothing to import</source>
        <translation>没有可导入的内容</translation>
    </message>
    <message>
        <source>Every key already has this value.</source>
        <translation>所有键的值都已与文件一致。</translation>
    </message>
    <message>
        <source>No key was found.</source>
        <translation>没有找到任何键。</translation>
    </message>
    <message>
        <source>No preview</source>
        <translation>无法预览</translation>
    </message>
    <message>
        <source>Change the fields above, or fix the file.</source>
        <translation>请修改上面的选项，或改正文件。</translation>
    </message>
    <message>
        <source>Read again</source>
        <translation>重新读取</translation>
    </message>
    <message>
        <source>A document keeps the file&apos;s text. Keys are read out of it</source>
        <translation>文档保留文件的原文；“键”则是从文件中读出</translation>
    </message>
    <message>
        <source>A document</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>键</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Section</source>
        <translation>分段</translation>
    </message>
    <message>
        <source>How to read lines on which a shell and Node&apos;s dotenv differ</source>
        <translation>shell 与 Node 的 dotenv 读法不同时，采用哪一种</translation>
    </message>
    <message>
        <source>Any dialect</source>
        <translation>任意读法</translation>
    </message>
    <message>
        <source>As a shell does</source>
        <translation>按 shell 的读法</translation>
    </message>
    <message>
        <source>As Node&apos;s dotenv does</source>
        <translation>按 Node dotenv 的读法</translation>
    </message>
    <message>
        <source>How nested keys are named</source>
        <translation>嵌套键的命名方式</translation>
    </message>
    <message>
        <source>Key style by file name</source>
        <translation>按文件名决定键名</translation>
    </message>
    <message>
        <source>Spring: a.b[0]</source>
        <translation>Spring：a.b[0]</translation>
    </message>
    <message>
        <source>.NET: a:b:0</source>
        <translation>.NET：a:b:0</translation>
    </message>
    <message>
        <source>All sections</source>
        <translation>所有分段</translation>
    </message>
    <message>
        <source>Sections with no profile</source>
        <translation>没有 profile 的分段</translation>
    </message>
    <message>
        <source>Section %1</source>
        <translation>分段 %1</translation>
    </message>
</context>
<context>
    <name>leto::InlineEditor</name>
    <message>
        <source>Value in %1</source>
        <translation>%1 中的值</translation>
    </message>
</context>
<context>
    <name>leto::InstancesPage</name>
    <message>
        <source>Instances</source>
        <translation>实例列表</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>IP 地址</translation>
    </message>
    <message>
        <source>App</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Cluster</source>
        <translation>集群</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Last seen</source>
        <translation>最近访问</translation>
    </message>
    <message>
        <source>Filter…</source>
        <translation>过滤…</translation>
    </message>
    <message>
        <source>Filter the instances</source>
        <translation>过滤实例</translation>
    </message>
    <message>
        <source>Instances: %1</source>
        <translation>实例：%1</translation>
    </message>
    <message>
        <source>The server has seen more instances than it can track, so some may be missing.</source>
        <translation>实例数量超出了服务器的跟踪上限，列表可能不完整。</translation>
    </message>
    <message>
        <source>up to date</source>
        <translation>最新</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>No instance reads this namespace yet. To add one, point an Apollo client with app id %1 at /envs/%2 on letod.</source>
        <translation>没有实例读取此命名空间。将应用 ID 为 %1 的 Apollo 客户端指向提供此配置库的 letod（路径为 /envs/%2），它就会出现在这里。</translation>
    </message>
    <message>
        <source>No instance matches.</source>
        <translation>没有匹配的实例。</translation>
    </message>
    <message>
        <source>Release</source>
        <translation>持有</translation>
    </message>
    <message>
        <source>Signed</source>
        <translation>已签名</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
</context>
<context>
    <name>leto::KeyContext</name>
    <message>
        <source>In other environments</source>
        <translation>其他环境</translation>
    </message>
    <message>
        <source>The key in other environments</source>
        <translation>此键在其他环境中的值</translation>
    </message>
    <message>
        <source>History of the key</source>
        <translation>此键的历史</translation>
    </message>
    <message>
        <source>Roll back…</source>
        <translation>回滚…</translation>
    </message>
    <message>
        <source>Review a rollback of this key to before the selected release</source>
        <translation>把此键改回所选版本发布前的内容，先审阅再发布</translation>
    </message>
    <message>
        <source>Full history</source>
        <translation>完整历史</translation>
    </message>
    <message>
        <source>loading…</source>
        <translation>正在加载…</translation>
    </message>
    <message>
        <source>cannot be read</source>
        <translation>无法读取</translation>
    </message>
    <message>
        <source>missing</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>same</source>
        <translation>相同</translation>
    </message>
    <message>
        <source>differs</source>
        <translation>不同</translation>
    </message>
    <message>
        <source>#%1 · %2 · %3</source>
        <translation>#%1 · %2 · %3</translation>
    </message>
    <message>
        <source>This key has no history yet.</source>
        <translation>此键还没有历史记录。</translation>
    </message>
    <message>
        <source>History</source>
        <translation>发布历史</translation>
    </message>
    <message>
        <source>Roll back %1 to before release %2</source>
        <translation>将 %1 回滚到版本 %2 之前</translation>
    </message>
    <message>
        <source>not compared</source>
        <translation>未比较</translation>
    </message>
</context>
<context>
    <name>leto::KeyCorner</name>
    <message>
        <source>Key</source>
        <translation>键</translation>
    </message>
</context>
<context>
    <name>leto::KeyMarker</name>
    <message>
        <source>%1 is no longer marked.</source>
        <translation>已取消 %1 的标记。</translation>
    </message>
    <message>
        <source>%1 keys are no longer marked.</source>
        <translation>已取消 %1 个键的标记。</translation>
    </message>
    <message>
        <source>Mark again</source>
        <translation>重新标记</translation>
    </message>
    <message>
        <source>%1 is meant to differ</source>
        <translation>将 %1 标记为预期差异</translation>
    </message>
    <message>
        <source>%1 keys are meant to differ</source>
        <translation>将 %1 个键标记为预期差异</translation>
    </message>
    <message>
        <source>Mark</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>The whole team sees the mark, with your name. A marked key leaves the differences and is skipped by promotion. It still shows where it is missing.</source>
        <translation>整个团队都能看到此标记和你的名字。标记后的键不再算作差异，同步时也会跳过；若在某处缺失，仍会显示。</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Each environment has its own database</source>
        <translation>每个环境使用各自的数据库</translation>
    </message>
</context>
<context>
    <name>leto::LayoutBox</name>
    <message>
        <source>Layout</source>
        <translation>目录结构</translation>
    </message>
    <message>
        <source>Tree: APP/ENV/FILE</source>
        <translation>树形（tree）：APP/ENV/FILE</translation>
    </message>
    <message>
        <source>Spring: APP-PROFILE.yml</source>
        <translation>Spring：APP-PROFILE.yml</translation>
    </message>
    <message>
        <source>Helm: APP/values-ENV.yaml</source>
        <translation>Helm：APP/values-ENV.yaml</translation>
    </message>
    <message>
        <source>Choose one, or type a pattern such as {env}/{app}.yml</source>
        <translation>请选择一种，或输入 {env}/{app}.yml 这样的模式</translation>
    </message>
    <message>
        <source>Or type a pattern of {app}, {env}, {cluster} and {namespace}</source>
        <translation>也可输入由 {app}、{env}、{cluster} 和 {namespace} 组成的模式</translation>
    </message>
    <message>
        <source>Choose one, or type a pattern such as {app}-{namespace}</source>
        <translation>请选择一种，或输入 {app}-{namespace} 这样的模式</translation>
    </message>
</context>
<context>
    <name>leto::LayoutDialog</name>
    <message>
        <source>Files of %1</source>
        <translation>%1 的文件</translation>
    </message>
    <message>
        <source>Files and their namespaces</source>
        <translation>文件及其命名空间</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Namespace</source>
        <translation>命名空间</translation>
    </message>
    <message>
        <source>There is no configuration file here yet.</source>
        <translation>这里还没有配置文件。</translation>
    </message>
    <message>
        <source>Layout</source>
        <translation>目录结构</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>The top of the repository</source>
        <translation>仓库根目录</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
</context>
<context>
    <name>leto::LineDiffView</name>
    <message>
        <source>Line diff</source>
        <translation>逐行差异</translation>
    </message>
    <message>
        <source>⋯ show unchanged lines (%1)</source>
        <translation>⋯ 展开未修改的 %1 行</translation>
    </message>
    <message>
        <source>Copy the left text</source>
        <translation>复制左侧文本</translation>
    </message>
    <message>
        <source>Copy the right text</source>
        <translation>复制右侧文本</translation>
    </message>
    <message>
        <source>Copy the text</source>
        <translation>复制文本</translation>
    </message>
    <message>
        <source>Show unchanged lines</source>
        <translation>展开未修改的行</translation>
    </message>
    <message>
        <source>Fold unchanged lines</source>
        <translation>折叠未修改的行</translation>
    </message>
</context>
<context>
    <name>leto::LocksPane</name>
    <message>
        <source>A write holds the lock until it commits, and others wait for it.</source>
        <translation>写操作在完成前一直持有锁，其他写操作须等待。</translation>
    </message>
    <message>
        <source>Held locks</source>
        <translation>被持有的锁</translation>
    </message>
    <message>
        <source>Holder</source>
        <translation>持有者</translation>
    </message>
    <message>
        <source>Since</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>No lock is held.</source>
        <translation>当前没有锁被持有。</translation>
    </message>
</context>
<context>
    <name>leto::MainWindow</name>
    <message>
        <source>A draft cannot be saved. Release it or save it as a plan to keep it.
%1</source>
        <translation>有一份草稿无法保存。如需保留，请发布它或将它保存为计划。
%1</translation>
    </message>
    <message>
        <source>Close this window?</source>
        <translation>要关闭此窗口吗？</translation>
    </message>
    <message>
        <source>Close anyway</source>
        <translation>仍然关闭</translation>
    </message>
</context>
<context>
    <name>leto::MembersPane</name>
    <message>
        <source>Members</source>
        <translation>成员</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Add members…</source>
        <translation>添加成员…</translation>
    </message>
    <message>
        <source>Remove member</source>
        <translation>移除成员</translation>
    </message>
    <message>
        <source>Select a group first.</source>
        <translation>请先选择一个用户组。</translation>
    </message>
    <message>
        <source>Its members come from the identity provider: change them there.</source>
        <translation>其成员来自身份提供方：请在那里修改。</translation>
    </message>
    <message>
        <source>Members of @%1</source>
        <translation>@%1 的成员</translation>
    </message>
    <message>
        <source>No members yet.</source>
        <translation>还没有成员。</translation>
    </message>
    <message>
        <source>Nobody from this group of the provider has signed in yet.</source>
        <translation>身份提供方的这个组中还没有人登录过。</translation>
    </message>
    <message>
        <source>Add members to @%1</source>
        <translation>向 @%1 添加成员</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Users</source>
        <translation>用户</translation>
    </message>
    <message>
        <source>Type or paste their names, one a line or separated by commas. If one is unknown, none is added.</source>
        <translation>输入或粘贴用户名，每行一个或用逗号分隔。只要有一个不存在，就都不会添加。</translation>
    </message>
    <message>
        <source>Enter at least one name.</source>
        <translation>请至少输入一个名称。</translation>
    </message>
</context>
<context>
    <name>leto::MoveInDialog</name>
    <message>
        <source>Move in from another connection</source>
        <translation>从其他连接迁入</translation>
    </message>
    <message>
        <source>Review…</source>
        <translation>审阅…</translation>
    </message>
    <message>
        <source>Add one under Connections first</source>
        <translation>请先在“连接”中添加</translation>
    </message>
    <message>
        <source>From</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Only</source>
        <translation>仅限</translation>
    </message>
    <message>
        <source>Everything, or such as shop or */dev</source>
        <translation>全部，或例如 shop、*/dev</translation>
    </message>
    <message>
        <source>Each namespace keeps its address. The source stays as it is, and nothing is written until you submit the review.</source>
        <translation>每个命名空间保持原地址。来源不会改变，提交审阅之前不会写入任何内容。</translation>
    </message>
    <message>
        <source>Choose a connection.</source>
        <translation>请选择一个连接。</translation>
    </message>
    <message>
        <source>The store has all of it already.</source>
        <translation>配置库中已有全部内容。</translation>
    </message>
</context>
<context>
    <name>leto::NamespaceTree</name>
    <message>
        <source>Apps, environments and namespaces</source>
        <translation>应用、环境和命名空间</translation>
    </message>
</context>
<context>
    <name>leto::Notifier</name>
    <message>
        <source>Show</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>Click to see it in Leto.</source>
        <translation>点击以在 Leto 中查看。</translation>
    </message>
</context>
<context>
    <name>leto::OverviewModel</name>
    <message>
        <source>missing</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>1 difference</source>
        <translation>1 处差异</translation>
    </message>
    <message>
        <source>%1 differences</source>
        <translation>%1 处差异</translation>
    </message>
    <message>
        <source>baseline</source>
        <translation>基准</translation>
    </message>
    <message>
        <source>in sync</source>
        <translation>一致</translation>
    </message>
    <message>
        <source>Keys that are missing in %1, or differ from the baseline</source>
        <translation>%1 中缺失的键，或与第一个含有该键的环境取值不同的键</translation>
    </message>
    <message>
        <source>Namespace</source>
        <translation>命名空间</translation>
    </message>
    <message>
        <source>no differences</source>
        <translation>无需关注</translation>
    </message>
    <message>
        <source>%1 to check</source>
        <translation>%1 处需关注</translation>
    </message>
    <message>
        <source>%1 not compared</source>
        <translation>%1 项未比较</translation>
    </message>
</context>
<context>
    <name>leto::OverviewPage</name>
    <message>
        <source>Filter by namespace</source>
        <translation>按命名空间过滤</translation>
    </message>
    <message>
        <source>Differences only</source>
        <translation>只看差异</translation>
    </message>
    <message>
        <source>Namespaces by environments</source>
        <translation>各环境中的命名空间</translation>
    </message>
    <message>
        <source>Order…</source>
        <translation>排序…</translation>
    </message>
    <message>
        <source>Promote…</source>
        <translation>同步配置…</translation>
    </message>
    <message>
        <source>Overview: %1</source>
        <translation>概览：%1</translation>
    </message>
    <message>
        <source>Comparing the environments…</source>
        <translation>正在比较各环境…</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>No unexplained differences</source>
        <translation>没有预期之外的差异</translation>
    </message>
    <message>
        <source>The app has no namespaces</source>
        <translation>此应用没有命名空间</translation>
    </message>
    <message>
        <source>Create one in the tree, or close this tab.</source>
        <translation>请在导航树中新建一个，或关闭此标签页。</translation>
    </message>
    <message>
        <source>Turn off “Differences only” to see every namespace.</source>
        <translation>关闭“只看差异”可显示所有命名空间。</translation>
    </message>
    <message>
        <source>No namespace matches the filter</source>
        <translation>没有符合过滤条件的命名空间</translation>
    </message>
    <message>
        <source>Press Esc in the filter to clear it.</source>
        <translation>在过滤框中按 Esc 可清空。</translation>
    </message>
    <message>
        <source>%1 · some secrets are not compared</source>
        <translation>%1 · 有些敏感项未比较</translation>
    </message>
    <message>
        <source>Unexplained differences in %1 of %2</source>
        <translation>%2中，%1 个有预期之外的差异</translation>
    </message>
    <message>
        <source>%1 namespace</source>
        <translation>%1 个命名空间</translation>
    </message>
    <message>
        <source>%1 namespaces</source>
        <translation>%1 个命名空间</translation>
    </message>
</context>
<context>
    <name>leto::PageTabs</name>
    <message>
        <source>Open pages</source>
        <translation>已打开的页面</translation>
    </message>
    <message>
        <source>Close “%1”?</source>
        <translation>要关闭“%1”吗？</translation>
    </message>
    <message>
        <source>Close anyway</source>
        <translation>仍然关闭</translation>
    </message>
    <message>
        <source>Close tab</source>
        <translation>关闭标签页</translation>
    </message>
    <message>
        <source>Close other tabs</source>
        <translation>关闭其他标签页</translation>
    </message>
    <message>
        <source>Close all tabs</source>
        <translation>关闭所有标签页</translation>
    </message>
    <message>
        <source>All open tabs</source>
        <translation>所有已打开的标签页</translation>
    </message>
</context>
<context>
    <name>leto::Palette</name>
    <message>
        <source>Go to a namespace or command</source>
        <translation>转到命名空间或命令</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>匹配项</translation>
    </message>
    <message>
        <source>Type a namespace, command or setting</source>
        <translation>输入命名空间、命令或设置</translation>
    </message>
    <message>
        <source>No matches.</source>
        <translation>没有匹配项。</translation>
    </message>
</context>
<context>
    <name>leto::PlanPage</name>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Reading the plan…</source>
        <translation>正在读取计划…</translation>
    </message>
    <message>
        <source>This plan cannot be opened</source>
        <translation>无法打开此计划</translation>
    </message>
    <message>
        <source>Nothing to submit</source>
        <translation>没有可提交的内容</translation>
    </message>
    <message>
        <source>No entry is left in this plan.</source>
        <translation>此计划中已没有变更项。</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>%1, by %2</source>
        <translation>%1，作者 %2</translation>
    </message>
    <message>
        <source>The plan is still being saved. Save again in a moment.</source>
        <translation>计划仍在保存中，请稍后再保存。</translation>
    </message>
    <message>
        <source>%1 has changed since you opened it, and was not saved.</source>
        <translation>%1 在你打开后已被改动，因此没有保存。</translation>
    </message>
    <message>
        <source>Saving the plan…</source>
        <translation>正在保存计划…</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>Overwrite</source>
        <translation>覆盖</translation>
    </message>
    <message>
        <source>Save the plan</source>
        <translation>保存计划</translation>
    </message>
    <message>
        <source>Your notes and other changes to %1 are not saved.</source>
        <translation>你对 %1 添加的说明和其他修改尚未保存。</translation>
    </message>
    <message>
        <source>This is now proposal %1.</source>
        <translation>已成为申请 %1。</translation>
    </message>
    <message>
        <source>Your name</source>
        <translation>你的姓名</translation>
    </message>
    <message>
        <source>The name under which your notes and verdicts are saved</source>
        <translation>你的说明和审阅结论将以此姓名保存</translation>
    </message>
    <message>
        <source>Reviews: %1.</source>
        <translation>审阅记录：%1。</translation>
    </message>
    <message>
        <source>Enter your name to save your review.</source>
        <translation>请填写你的姓名，以便署名保存审阅结果。</translation>
    </message>
    <message>
        <source>Reviewer</source>
        <translation>审阅人</translation>
    </message>
    <message>
        <source>Rejected entries are in your drafts, unticked.</source>
        <translation>被驳回的变更项在草稿中，未勾选。</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>已保存 %1。</translation>
    </message>
    <message>
        <source>Saved %1 with your review.</source>
        <translation>已保存 %1 及你的审阅意见。</translation>
    </message>
</context>
<context>
    <name>leto::ProgressIndicator</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>leto::PromoteDialog</name>
    <message>
        <source>Promote</source>
        <translation>同步配置</translation>
    </message>
    <message>
        <source>Review…</source>
        <translation>审阅…</translation>
    </message>
    <message>
        <source>From</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>To</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>What</source>
        <translation>范围</translation>
    </message>
    <message>
        <source>Only what release %1 of %2 changed</source>
        <translation>仅 %2 的版本 %1 所做的修改</translation>
    </message>
    <message>
        <source>Only %1</source>
        <translation>仅 %1</translation>
    </message>
    <message>
        <source>The %1 selected keys</source>
        <translation>选中的 %1 个键</translation>
    </message>
    <message>
        <source>All keys of %1</source>
        <translation>%1 的所有键</translation>
    </message>
    <message>
        <source>Every namespace of %1</source>
        <translation>%1 的所有命名空间</translation>
    </message>
    <message>
        <source>There is no other environment yet. Create one in the tree.</source>
        <translation>还没有其他环境，请在导航树中新建一个。</translation>
    </message>
    <message>
        <source>Tick the targets. You review the change before it is released.</source>
        <translation>请勾选要同步到的位置。审阅之前不会发布任何内容。</translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>正在比较…</translation>
    </message>
    <message>
        <source>There is nothing to promote.</source>
        <translation>没有需要同步的内容。</translation>
    </message>
    <message>
        <source>Creates %1.</source>
        <translation>将创建 %1。</translation>
    </message>
    <message>
        <source>Deleted only if you tick them in the review: %1.</source>
        <translation>在审阅中勾选后才会删除：%1。</translation>
    </message>
    <message>
        <source>Skipped, as meant to differ: %1.</source>
        <translation>属于预期差异，已跳过：%1。</translation>
    </message>
    <message>
        <source>Your unreleased edits to the source are not promoted.</source>
        <translation>来源中尚未发布的修改不会同步。</translation>
    </message>
    <message>
        <source>Tick at least one target.</source>
        <translation>请至少勾选一个目标。</translation>
    </message>
    <message>
        <source>The selection has changed. Press Review again.</source>
        <translation>所选内容刚刚有变动，请再点一次“审阅”。</translation>
    </message>
    <message>
        <source>Secrets are promoted only if you tick them in the review: %1.</source>
        <translation>敏感项，只有在审阅中勾选才会同步：%1。</translation>
    </message>
    <message>
        <source>Secrets stay in their own store: %1.</source>
        <translation>敏感项只留在各自的配置库中：%1。</translation>
    </message>
</context>
<context>
    <name>leto::ProposalActions</name>
    <message>
        <source>Read the new version first.</source>
        <translation>请先查看修订后的内容。</translation>
    </message>
    <message>
        <source>It no longer applies.</source>
        <translation>此申请已无法应用。</translation>
    </message>
    <message>
        <source>It is not open.</source>
        <translation>它已关闭。</translation>
    </message>
    <message>
        <source>It must be approved first.</source>
        <translation>须先获得批准。</translation>
    </message>
    <message>
        <source>This needs no approval.</source>
        <translation>这不需要审批。</translation>
    </message>
    <message>
        <source>Your approval would not count. It needs %1.</source>
        <translation>你的批准不会计入。它需要 %1。</translation>
    </message>
    <message>
        <source>Others must approve your proposal first: it needs %1.</source>
        <translation>你的申请须先由他人批准：需要 %1。</translation>
    </message>
    <message>
        <source>It needs %1 first.</source>
        <translation>须先获得 %1。</translation>
    </message>
</context>
<context>
    <name>leto::ProposalFooter</name>
    <message>
        <source>Withdraw</source>
        <translation>撤回</translation>
    </message>
    <message>
        <source>Reject</source>
        <translation>驳回</translation>
    </message>
    <message>
        <source>Approve</source>
        <translation>批准</translation>
    </message>
    <message>
        <source>Unschedule</source>
        <translation>取消定时</translation>
    </message>
    <message>
        <source>Emergency release…</source>
        <translation>紧急发布…</translation>
    </message>
    <message>
        <source>Revise…</source>
        <translation>修订…</translation>
    </message>
    <message>
        <source>Copy to my drafts</source>
        <translation>复制到我的草稿</translation>
    </message>
    <message>
        <source>Brings these edits into your drafts.</source>
        <translation>把这些修改放入你的草稿。</translation>
    </message>
    <message>
        <source>Closes the proposal, and adds the comment that you have typed.</source>
        <translation>结束此申请，已输入的评论会一并发送。</translation>
    </message>
    <message>
        <source>Approves without releasing.</source>
        <translation>只批准，不发布。</translation>
    </message>
    <message>
        <source>The proposal stays open.</source>
        <translation>申请仍保持待处理状态。</translation>
    </message>
    <message>
        <source>Reschedule…</source>
        <translation>修改定时…</translation>
    </message>
    <message>
        <source>Schedule…</source>
        <translation>定时发布…</translation>
    </message>
    <message>
        <source>Releases it at a set time.</source>
        <translation>在指定时间发布。</translation>
    </message>
    <message>
        <source>Release now</source>
        <translation>立即发布</translation>
    </message>
    <message>
        <source>Release</source>
        <translation>发布</translation>
    </message>
    <message>
        <source>Approve and send as gray</source>
        <translation>批准并灰度发布</translation>
    </message>
    <message>
        <source>Approve and release</source>
        <translation>批准并发布</translation>
    </message>
    <message>
        <source>Send as gray</source>
        <translation>灰度发布</translation>
    </message>
    <message>
        <source>A draft holds edits to keys only. Make a new proposal instead.</source>
        <translation>草稿只能包含对键的修改，请另行发起申请。</translation>
    </message>
    <message>
        <source>A draft does not say which clients get it. Withdraw this, and copy it to your drafts.</source>
        <translation>草稿不包含灰度范围。请撤回此申请，再复制到你的草稿。</translation>
    </message>
</context>
<context>
    <name>leto::ProposalList</name>
    <message>
        <source>Open proposals</source>
        <translation>待处理的申请</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Also the closed proposals</source>
        <translation>包括已结束的申请</translation>
    </message>
    <message>
        <source>Proposals (%1)</source>
        <translation>申请（%1）</translation>
    </message>
</context>
<context>
    <name>leto::ProposalNews</name>
    <message>
        <source>%1 proposal waits for your approval.</source>
        <translation>有 %1 个申请等待你审批。</translation>
    </message>
    <message>
        <source>%1 proposals wait for your approval.</source>
        <translation>有 %1 个申请等待你审批。</translation>
    </message>
    <message>
        <source>%1 access key waits for your approval.</source>
        <translation>有 %1 个访问密钥等待你审批。</translation>
    </message>
    <message>
        <source>%1 access keys wait for your approval.</source>
        <translation>有 %1 个访问密钥等待你审批。</translation>
    </message>
    <message>
        <source>There is news of %1 of your proposals.</source>
        <translation>你有 %1 个申请有新进展。</translation>
    </message>
    <message>
        <source>%1 asks you to approve proposal %2: %3</source>
        <translation>%1 请你审批申请 %2：%3</translation>
    </message>
    <message>
        <source>%1 asks you to approve the revised proposal %2: %3</source>
        <translation>%1 请你审批修订后的申请 %2：%3</translation>
    </message>
    <message>
        <source>%1 asks you to approve an access key for %2/%3.</source>
        <translation>%1 请你审批 %2/%3 的访问密钥。</translation>
    </message>
    <message>
        <source>Your proposal %1: %2.</source>
        <translation>你的申请 %1：%2。</translation>
    </message>
    <message>
        <source>It still needs %1.</source>
        <translation>还需要 %1。</translation>
    </message>
</context>
<context>
    <name>leto::ProposalPage</name>
    <message>
        <source>Reading the proposal…</source>
        <translation>正在读取申请…</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>%1 has revised this since you opened it.</source>
        <translation>在你打开后，%1 修订了此申请。</translation>
    </message>
    <message>
        <source>Show the new version</source>
        <translation>查看修订后的内容</translation>
    </message>
    <message>
        <source>%1. This proposal is closed.</source>
        <translation>%1。此申请已结束。</translation>
    </message>
    <message>
        <source>It is waiting to be released.</source>
        <translation>正在等待发布。</translation>
    </message>
    <message>
        <source>It still applies to the current release.</source>
        <translation>仍可应用于当前版本。</translation>
    </message>
    <message>
        <source>Proposal %1</source>
        <translation>申请 %1</translation>
    </message>
    <message>
        <source>The comment that you are typing will be lost.</source>
        <translation>正在输入的评论将会丢失。</translation>
    </message>
    <message>
        <source>Edit, then press %1 to revise the proposal.</source>
        <translation>编辑后按 %1 即可修订申请。</translation>
    </message>
    <message>
        <source>This has %1 conflict, so its author must revise it.</source>
        <translation>此变更已无法应用，需由其作者修改。冲突：%1 个。</translation>
    </message>
    <message>
        <source>This has %1 conflicts, so its author must revise it.</source>
        <translation>此变更已无法应用，需由其作者修改。冲突：%1 个。</translation>
    </message>
    <message>
        <source>Copied to your drafts. Press %1 to review.</source>
        <translation>已复制到草稿，按 %1 审阅。</translation>
    </message>
    <message>
        <source>Choose the gray clients again in the review.</source>
        <translation>请在审阅时重新选择灰度范围。</translation>
    </message>
    <message>
        <source>Copy link</source>
        <translation>复制链接</translation>
    </message>
</context>
<context>
    <name>leto::RedirectListener</name>
    <message>
        <source>Leto cannot wait for the browser on 127.0.0.1: %1</source>
        <translation>Leto 无法在 127.0.0.1 上等待浏览器：%1</translation>
    </message>
    <message>
        <source>This is not the sign-in that Leto is waiting for.</source>
        <translation>这不是 Leto 正在等待的那次登录。</translation>
    </message>
    <message>
        <source>You can close this page and go back to Leto.</source>
        <translation>你可以关闭此页面并返回 Leto。</translation>
    </message>
    <message>
        <source>You are not signed in. Go back to Leto to see why.</source>
        <translation>你尚未登录。请返回 Leto 查看原因。</translation>
    </message>
</context>
<context>
    <name>leto::ReplaceBar</name>
    <message>
        <source>Find</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>Replace with</source>
        <translation>替换为</translation>
    </message>
    <message>
        <source>Match case</source>
        <translation>区分大小写</translation>
    </message>
    <message>
        <source>Regex</source>
        <translation>正则表达式</translation>
    </message>
    <message>
        <source>Where to search</source>
        <translation>查找范围</translation>
    </message>
    <message>
        <source>in values</source>
        <translation>在值中</translation>
    </message>
    <message>
        <source>in keys</source>
        <translation>在键中</translation>
    </message>
    <message>
        <source>in comments</source>
        <translation>在备注中</translation>
    </message>
    <message>
        <source>In the replacement, $1 is the first group</source>
        <translation>替换内容中的 $1 代表第一个分组</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Replace all</source>
        <translation>全部替换</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在查找…</translation>
    </message>
    <message>
        <source>1 row matches</source>
        <translation>1 行匹配</translation>
    </message>
    <message>
        <source>%1 rows match</source>
        <translation>%1 行匹配</translation>
    </message>
    <message>
        <source>%1 among those that the filter shows</source>
        <translation>%1（仅限过滤后的行）</translation>
    </message>
    <message>
        <source>Replaced in 1 row</source>
        <translation>已在 1 行中替换</translation>
    </message>
    <message>
        <source>Replaced in %1 rows</source>
        <translation>已在 %1 行中替换</translation>
    </message>
</context>
<context>
    <name>leto::RepositoryDialog</name>
    <message>
        <source>Review…</source>
        <translation>审阅…</translation>
    </message>
    <message>
        <source>Files and their namespaces</source>
        <translation>文件及其命名空间</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Namespace</source>
        <translation>命名空间</translation>
    </message>
    <message>
        <source>Layout</source>
        <translation>目录结构</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>new</source>
        <translation>新建</translation>
    </message>
    <message>
        <source>exists</source>
        <translation>已存在</translation>
    </message>
    <message>
        <source>The store already matches these files.</source>
        <translation>配置库中的内容已与这些文件相同。</translation>
    </message>
    <message>
        <source>%1 in %2. Nothing is written until you submit the review.</source>
        <translation>%1，涉及 %2。审阅并提交之前不会写入任何内容。</translation>
    </message>
    <message>
        <source>%1 file</source>
        <translation>%1 个文件</translation>
    </message>
    <message>
        <source>%1 files</source>
        <translation>%1 个文件</translation>
    </message>
    <message>
        <source>%1 app</source>
        <translation>%1 个应用</translation>
    </message>
    <message>
        <source>%1 apps</source>
        <translation>%1 个应用</translation>
    </message>
</context>
<context>
    <name>leto::ReviewFooter</name>
    <message>
        <source>Title of the release</source>
        <translation>版本标题</translation>
    </message>
    <message>
        <source>T&amp;itle</source>
        <translation>标题(&amp;I)</translation>
    </message>
    <message>
        <source>Report…</source>
        <translation>报告…</translation>
    </message>
    <message>
        <source>Save plan…</source>
        <translation>保存计划…</translation>
    </message>
    <message>
        <source>Gray release…</source>
        <translation>灰度发布…</translation>
    </message>
    <message>
        <source>Emergency release…</source>
        <translation>紧急发布…</translation>
    </message>
    <message>
        <source>Send as gray</source>
        <translation>灰度发布</translation>
    </message>
    <message>
        <source>Submit</source>
        <translation>提交</translation>
    </message>
    <message>
        <source>Revise proposal %1</source>
        <translation>修订申请 %1</translation>
    </message>
    <message>
        <source>Propose</source>
        <translation>发起申请</translation>
    </message>
    <message>
        <source>This change to %1 namespaces is not atomic. %2</source>
        <translation>此变更涉及 %1 个命名空间，不是原子操作。%2</translation>
    </message>
    <message>
        <source>%1 You can save a plan for someone who has it.</source>
        <translation>%1你可以保存为计划，交给有此角色的人。</translation>
    </message>
    <message>
        <source>%1 Propose the change, and a colleague can release it.</source>
        <translation>%1请发起申请，由同事来发布。</translation>
    </message>
    <message>
        <source>What is ticked replaces the content of proposal %1, and voids its approvals.</source>
        <translation>勾选的内容将替换申请 %1 的内容，已有的批准随之作废。</translation>
    </message>
    <message>
        <source>Leave the proposal as it is</source>
        <translation>不修订此申请</translation>
    </message>
    <message>
        <source>Add a description (Alt+W)</source>
        <translation>添加描述（Alt+W）</translation>
    </message>
    <message>
        <source>%1 You can propose the change now, for a release after that.</source>
        <translation>%1你可以现在发起申请，待封版结束后发布。</translation>
    </message>
</context>
<context>
    <name>leto::ReviewPage</name>
    <message>
        <source>in 1 namespace</source>
        <translation>涉及 1 个命名空间</translation>
    </message>
    <message>
        <source>in %1 namespaces</source>
        <translation>涉及 %1 个命名空间</translation>
    </message>
    <message>
        <source>%1 left out</source>
        <translation>%1 项未勾选</translation>
    </message>
    <message>
        <source>%1 entry is not valid. Untick it to submit the rest.</source>
        <translation>有 %1 个变更项无效。取消勾选后即可提交其余内容。</translation>
    </message>
    <message>
        <source>%1 entries are not valid. Untick them to submit the rest.</source>
        <translation>有 %1 个变更项无效。取消勾选后即可提交其余内容。</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>Writing the report…</source>
        <translation>正在写入报告…</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>审阅</translation>
    </message>
    <message>
        <source>Export the report (.html or .md)</source>
        <translation>导出报告（.html 或 .md）</translation>
    </message>
    <message>
        <source>Use or cancel the value that you are typing first.</source>
        <translation>请先使用或取消正在输入的值。</translation>
    </message>
    <message>
        <source>Nothing was submitted, because a newer release conflicts with this change.</source>
        <translation>他人已先一步发布，未提交任何内容。</translation>
    </message>
    <message>
        <source>Your edits are now proposal %1.</source>
        <translation>你的修改已放入申请 %1，等待处理。</translation>
    </message>
    <message>
        <source>%1 (rule: %2)</source>
        <translation>%1（规则：%2）</translation>
    </message>
    <message>
        <source>Nothing is ticked.</source>
        <translation>没有勾选任何内容。</translation>
    </message>
    <message>
        <source>This change already says which clients get it.</source>
        <translation>此变更已指定灰度范围。</translation>
    </message>
    <message>
        <source>Nothing was submitted. Resolve or untick the selected entry first.</source>
        <translation>未提交任何内容。请先解决或取消勾选所选的变更项。</translation>
    </message>
    <message>
        <source>Other clients…</source>
        <translation>更改灰度范围…</translation>
    </message>
    <message>
        <source>All clients</source>
        <translation>所有客户端</translation>
    </message>
    <message>
        <source>1 conflict. Resolve or untick it to submit.</source>
        <translation>1 个冲突。解决或取消勾选后才能提交。</translation>
    </message>
    <message>
        <source>%1 conflicts. Resolve or untick them to submit.</source>
        <translation>%1 个冲突。解决或取消勾选后才能提交。</translation>
    </message>
    <message>
        <source>A gray release can only edit an existing namespace. Untick %1.</source>
        <translation>只有对已有命名空间的修改才能灰度发布。请取消勾选 %1。</translation>
    </message>
    <message>
        <source>Gray release</source>
        <translation>灰度发布</translation>
    </message>
    <message>
        <source>The submit is still under way. If you close this, you will not see its result here.</source>
        <translation>提交仍在进行。如果现在关闭，将无法在此看到结果。</translation>
    </message>
    <message>
        <source>The value that you are typing to resolve a conflict will be lost.</source>
        <translation>你为解决冲突而输入的值将会丢失。</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>已保存 %1。</translation>
    </message>
    <message>
        <source>Copy link</source>
        <translation>复制链接</translation>
    </message>
    <message>
        <source>Your edits stay here until that is merged.</source>
        <translation>合并之前，你的修改会保留在这里。</translation>
    </message>
</context>
<context>
    <name>leto::RollbackDialog</name>
    <message>
        <source>Roll back to a time</source>
        <translation>回滚到某一时间</translation>
    </message>
    <message>
        <source>Review…</source>
        <translation>审阅…</translation>
    </message>
    <message>
        <source>What</source>
        <translation>范围</translation>
    </message>
    <message>
        <source>APP, APP/ENV or a namespace; any part may be *</source>
        <translation>“应用”、“应用/环境”或命名空间；任何一级都可以是 *</translation>
    </message>
    <message>
        <source>As it was at</source>
        <translation>回滚到</translation>
    </message>
    <message>
        <source>2027-03-01 08:00, or an age such as 2h</source>
        <translation>2027-03-01 08:00，或距今的时长，例如 2h</translation>
    </message>
    <message>
        <source>The review shows all that has changed since. Nothing is released before you submit it.</source>
        <translation>审阅时会显示此后的所有改动。提交之前不会发布任何内容。</translation>
    </message>
    <message>
        <source>Enter what to roll back, or * for everything.</source>
        <translation>请填写要回滚的范围。* 表示全部。</translation>
    </message>
    <message>
        <source>Nothing has changed since then.</source>
        <translation>当前内容已与当时相同。</translation>
    </message>
</context>
<context>
    <name>leto::RulesDialog</name>
    <message>
        <source>Rules</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>键</translation>
    </message>
    <message>
        <source>Namespace</source>
        <translation>命名空间</translation>
    </message>
    <message>
        <source>Requires</source>
        <translation>要求</translation>
    </message>
    <message>
        <source>Re&amp;move</source>
        <translation>移除(&amp;M)</translation>
    </message>
    <message>
        <source>Validation rules of %1</source>
        <translation>%1 的校验规则</translation>
    </message>
    <message>
        <source>This app has no rules yet.</source>
        <translation>此应用还没有规则。</translation>
    </message>
    <message>
        <source>&amp;Add a rule</source>
        <translation>添加规则(&amp;A)</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Rules apply to every environment and cluster of the app.</source>
        <translation>规则对此应用的所有环境和集群生效。</translation>
    </message>
    <message>
        <source>A key or a pattern, such as db.*</source>
        <translation>键，其中 * 代表任意文本，例如 db.*</translation>
    </message>
    <message>
        <source>A namespace, or * for all</source>
        <translation>命名空间，* 表示全部</translation>
    </message>
    <message>
        <source>Minimum</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>Maximum</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>A regex (RE2) that the whole value must match</source>
        <translation>匹配整个值的 RE2 正则表达式</translation>
    </message>
    <message>
        <source>&amp;Required: the key can be neither deleted nor empty</source>
        <translation>必填：此键不能删除，值也不能为空(&amp;R)</translation>
    </message>
    <message>
        <source>One value per line. The cell offers them as a list.</source>
        <translation>每行一个值，编辑单元格时可从列表中选择。</translation>
    </message>
    <message>
        <source>&amp;Key</source>
        <translation>键(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Namespace</source>
        <translation>命名空间(&amp;N)</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>范围</translation>
    </message>
    <message>
        <source>&amp;One of</source>
        <translation>可选值(&amp;O)</translation>
    </message>
    <message>
        <source>Re&amp;gex</source>
        <translation>正则表达式(&amp;G)</translation>
    </message>
    <message>
        <source>nothing yet (not saved)</source>
        <translation>还没有要求，不会保存</translation>
    </message>
    <message>
        <source>%1 released key breaks these rules. It stays as it is until it is edited.</source>
        <translation>违反这些规则的已发布键：%1。在被编辑之前，它们保持不变。</translation>
    </message>
    <message>
        <source>%1 released keys break these rules. They stay as they are until they are edited.</source>
        <translation>违反这些规则的已发布键：%1。在被编辑之前，它们保持不变。</translation>
    </message>
    <message>
        <source>Merge my edits</source>
        <translation>将我的修改合并到对方的规则上</translation>
    </message>
    <message>
        <source>Validation rules for all apps</source>
        <translation>所有应用的校验规则</translation>
    </message>
    <message>
        <source>All, unless you name one</source>
        <translation>不填则为所有环境</translation>
    </message>
    <message>
        <source>En&amp;vironment</source>
        <translation>环境(&amp;V)</translation>
    </message>
    <message>
        <source>These rules match no namespace yet. Check the names in them.</source>
        <translation>这些规则目前不匹配任何命名空间。请检查其中的名称。</translation>
    </message>
</context>
<context>
    <name>leto::SearchPage</name>
    <message>
        <source>1 key</source>
        <translation>1 个键</translation>
    </message>
    <message>
        <source>%1 keys in 1 namespace</source>
        <translation>1 个命名空间中的 %1 个键</translation>
    </message>
    <message>
        <source>%1 keys in %2 namespaces</source>
        <translation>%2 个命名空间中的 %1 个键</translation>
    </message>
    <message>
        <source>%1. The first %2 are listed; a replacement covers all.</source>
        <translation>%1。仅列出前 %2 个，替换则涵盖全部。</translation>
    </message>
    <message>
        <source>Drafts and the values of secrets are not searched.</source>
        <translation>不搜索草稿和敏感值。</translation>
    </message>
    <message>
        <source>Search for</source>
        <translation>搜索内容</translation>
    </message>
    <message>
        <source>Search keys, values and comments</source>
        <translation>搜索键、值和备注</translation>
    </message>
    <message>
        <source>Replace with</source>
        <translation>替换为</translation>
    </message>
    <message>
        <source>Where to search</source>
        <translation>搜索范围</translation>
    </message>
    <message>
        <source>Only in APP or APP/ENV</source>
        <translation>仅限应用或应用/环境</translation>
    </message>
    <message>
        <source>Any part may be *, as in */prod</source>
        <translation>任何一级都可以写 *，例如 */prod</translation>
    </message>
    <message>
        <source>Review the replacement</source>
        <translation>审阅替换</translation>
    </message>
    <message>
        <source>Make one change of all ticked keys, and read it before it is released (Enter)</source>
        <translation>将所有勾选的键合成一次变更，先审阅再发布 (Enter)</translation>
    </message>
    <message>
        <source>&amp;Match case</source>
        <translation>区分大小写(&amp;M)</translation>
    </message>
    <message>
        <source>Re&amp;gex</source>
        <translation>正则表达式(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Keys</source>
        <translation>键(&amp;K)</translation>
    </message>
    <message>
        <source>V&amp;alues</source>
        <translation>值(&amp;A)</translation>
    </message>
    <message>
        <source>C&amp;omments</source>
        <translation>备注(&amp;O)</translation>
    </message>
    <message>
        <source>Tick keys, values or comments.</source>
        <translation>请勾选键、值或备注。</translation>
    </message>
    <message>
        <source>Search everywhere</source>
        <translation>全局搜索</translation>
    </message>
    <message>
        <source>Type to search every namespace that you may view. Enter opens the selected key.</source>
        <translation>输入内容即可搜索你有权查看的所有命名空间。按 Enter 打开选中的键。</translation>
    </message>
    <message>
        <source>Cannot search for that</source>
        <translation>无法搜索此内容</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在搜索…</translation>
    </message>
    <message>
        <source>The search failed</source>
        <translation>搜索失败</translation>
    </message>
    <message>
        <source>Nothing matches %1</source>
        <translation>没有与 %1 匹配的内容</translation>
    </message>
    <message>
        <source>Try a shorter text, or other options.</source>
        <translation>请缩短搜索内容，或更改选项。</translation>
    </message>
    <message>
        <source>Preparing the replacement…</source>
        <translation>正在计算替换结果…</translation>
    </message>
    <message>
        <source>Secrets are skipped: %1 matched, starting with %2.</source>
        <translation>敏感项不会被改动：共匹配到 %1 个，第一个是 %2。</translation>
    </message>
    <message>
        <source>The replacement would change nothing.</source>
        <translation>此替换不会改动任何内容。</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>E&amp;dit the results</source>
        <translation>编辑结果(&amp;D)</translation>
    </message>
    <message>
        <source>Open the listed keys in one grid (%1)</source>
        <translation>在一张表格中打开列出的键 (%1)</translation>
    </message>
    <message>
        <source>A regex (RE2). In the replacement, $1 is the first group.</source>
        <translation>RE2 正则表达式。替换内容中的 $1 代表第一个分组。</translation>
    </message>
    <message>
        <source>Skipped %1 secret.</source>
        <translation>已跳过 %1 个敏感项。</translation>
    </message>
    <message>
        <source>Skipped %1 secrets.</source>
        <translation>已跳过 %1 个敏感项。</translation>
    </message>
</context>
<context>
    <name>leto::SecretKeyPane</name>
    <message>
        <source>Secrets are sealed to this key. Its private half is in no store and no backup.</source>
        <translation>敏感值用此主密钥加密。其私钥不会存入任何配置库或备份。</translation>
    </message>
    <message>
        <source>The key of the secrets</source>
        <translation>主密钥</translation>
    </message>
    <message>
        <source>Public key</source>
        <translation>公钥</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Rotate…</source>
        <translation>轮换…</translation>
    </message>
    <message>
        <source>This makes a new key and seals every secret in history to it. Afterwards, back up the key file again, and copy it to every other node.</source>
        <translation>将生成新的主密钥，并用它重新加密发布历史中的所有敏感值。完成后请重新备份主密钥文件，并复制到其他所有节点。</translation>
    </message>
    <message>
        <source>Rotate the key</source>
        <translation>轮换主密钥</translation>
    </message>
    <message>
        <source>The key is being rotated.</source>
        <translation>正在轮换主密钥。</translation>
    </message>
    <message>
        <source>The store has no key yet.</source>
        <translation>配置库还没有主密钥。</translation>
    </message>
    <message>
        <source>The store makes its key when the first item is marked as secret.</source>
        <translation>首次将配置项标记为敏感项时，配置库会生成主密钥。</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Its private half is missing here: secrets cannot be opened</source>
        <translation>此处缺少私钥：无法解密敏感值</translation>
    </message>
    <message>
        <source>Rotating the key…</source>
        <translation>正在轮换主密钥…</translation>
    </message>
    <message>
        <source>The key is rotated. Namespaces resealed: %1. Back up the key file, and copy it to every other node.</source>
        <translation>主密钥已轮换。重新加密的命名空间：%1。请重新备份主密钥文件，并复制到其他所有节点。</translation>
    </message>
</context>
<context>
    <name>leto::SecretLock</name>
    <message>
        <source>This document is a secret.</source>
        <translation>这是敏感文档。</translation>
    </message>
    <message>
        <source>This document is a secret. It is hidden again a minute after your last edit.</source>
        <translation>这是敏感文档，停止编辑一分钟后会重新隐藏。</translation>
    </message>
    <message>
        <source>This document is a secret. What you type is sealed at once, and replaces all of it.</source>
        <translation>这是敏感文档。输入的内容会立即加密，并替换整个文档。</translation>
    </message>
    <message>
        <source>Reveal and edit</source>
        <translation>显示明文并编辑</translation>
    </message>
    <message>
        <source>Hide</source>
        <translation>隐藏</translation>
    </message>
    <message>
        <source>Replace contents</source>
        <translation>替换内容</translation>
    </message>
</context>
<context>
    <name>leto::Sidebar</name>
    <message>
        <source>No namespace matches.</source>
        <translation>没有匹配的命名空间。</translation>
    </message>
    <message>
        <source>Find namespace…</source>
        <translation>查找命名空间…</translation>
    </message>
    <message>
        <source>Find namespace</source>
        <translation>查找命名空间</translation>
    </message>
    <message>
        <source>New app, environment, cluster or namespace</source>
        <translation>新建应用、环境、集群或命名空间</translation>
    </message>
    <message>
        <source>Review all drafts (%1)</source>
        <translation>审阅所有草稿 (%1)</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>审阅</translation>
    </message>
    <message>
        <source>Restore…</source>
        <translation>恢复…</translation>
    </message>
    <message>
        <source>New namespace…</source>
        <translation>新建命名空间…</translation>
    </message>
    <message>
        <source>New cluster…</source>
        <translation>新建集群…</translation>
    </message>
    <message>
        <source>New environment…</source>
        <translation>新建环境…</translation>
    </message>
    <message>
        <source>New app…</source>
        <translation>新建应用…</translation>
    </message>
    <message>
        <source>History</source>
        <translation>发布历史</translation>
    </message>
    <message>
        <source>Import a file…</source>
        <translation>导入文件…</translation>
    </message>
    <message>
        <source>Import a folder…</source>
        <translation>导入文件夹…</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Stop protecting %1 in every app</source>
        <translation>在所有应用中取消保护 %1</translation>
    </message>
    <message>
        <source>Protect %1 in every app</source>
        <translation>在所有应用中保护 %1</translation>
    </message>
    <message>
        <source>Delete app…</source>
        <translation>删除应用…</translation>
    </message>
    <message>
        <source>Delete environment…</source>
        <translation>删除环境…</translation>
    </message>
    <message>
        <source>Delete cluster…</source>
        <translation>删除集群…</translation>
    </message>
    <message>
        <source>Delete namespace…</source>
        <translation>删除命名空间…</translation>
    </message>
    <message>
        <source>%1 is deleted.</source>
        <translation>%1 已删除。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Drafts (%1)</source>
        <translation>草稿（%1）</translation>
    </message>
    <message>
        <source>Compare across environments</source>
        <translation>跨环境比较</translation>
    </message>
    <message>
        <source>Overview of the app</source>
        <translation>应用概览</translation>
    </message>
    <message>
        <source>Promote…</source>
        <translation>同步配置…</translation>
    </message>
    <message>
        <source>Order the environments…</source>
        <translation>调整环境顺序…</translation>
    </message>
    <message>
        <source>Make public…</source>
        <translation>设为公共…</translation>
    </message>
    <message>
        <source>Make private…</source>
        <translation>设为私有…</translation>
    </message>
    <message>
        <source>Create the namespace first.</source>
        <translation>请先创建命名空间。</translation>
    </message>
    <message>
        <source>Every app has its own %1, so that name cannot be public.</source>
        <translation>每个应用都有自己的 %1，因此该名称不能用于公共命名空间。</translation>
    </message>
    <message>
        <source>This overrides the public namespace of %1.</source>
        <translation>此命名空间覆盖了 %1 的公共命名空间。</translation>
    </message>
    <message>
        <source>No namespace is public yet.</source>
        <translation>还没有公共命名空间。</translation>
    </message>
    <message>
        <source>The first %1 that match.</source>
        <translation>仅显示前 %1 个匹配项。</translation>
    </message>
    <message>
        <source>Show these %1 in one grid</source>
        <translation>在一张表格中显示这 %1 项</translation>
    </message>
    <message>
        <source>Across apps</source>
        <translation>跨应用</translation>
    </message>
    <message>
        <source>Activity</source>
        <translation>变更动态</translation>
    </message>
</context>
<context>
    <name>leto::SignInDialog</name>
    <message>
        <source>Sign in to %1</source>
        <translation>登录到 %1</translation>
    </message>
    <message>
        <source>Sign in</source>
        <translation>登录</translation>
    </message>
    <message>
        <source>Sign in with SSO</source>
        <translation>使用单点登录</translation>
    </message>
    <message>
        <source>Stay signed in</source>
        <translation>保持登录（使用系统钥匙串）</translation>
    </message>
    <message>
        <source>%1 is not encrypted: others on the network can read what you send.</source>
        <translation>%1 未加密：网络上的其他人可以看到你发送的内容。</translation>
    </message>
    <message>
        <source>Or sign in another way:</source>
        <translation>或使用其他方式登录：</translation>
    </message>
    <message>
        <source>Your portal login, which also gives history</source>
        <translation>Portal 账号（还可查看发布历史）</translation>
    </message>
    <message>
        <source>An Open API token</source>
        <translation>Open API 令牌</translation>
    </message>
    <message>
        <source>A password</source>
        <translation>密码</translation>
    </message>
    <message>
        <source>A token</source>
        <translation>令牌</translation>
    </message>
    <message>
        <source>With</source>
        <translation>登录方式</translation>
    </message>
    <message>
        <source>User</source>
        <translation>用户</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>密码</translation>
    </message>
    <message>
        <source>Token</source>
        <translation>令牌</translation>
    </message>
    <message>
        <source>Your company user name and password work here.</source>
        <translation>可以使用你的公司用户名和密码。</translation>
    </message>
    <message>
        <source>An admin set this password. Choose one of your own to sign in.</source>
        <translation>此密码由管理员设置。请设置你自己的密码后登录。</translation>
    </message>
    <message>
        <source>New password</source>
        <translation>新密码</translation>
    </message>
    <message>
        <source>Confirm password</source>
        <translation>确认密码</translation>
    </message>
    <message>
        <source>Paste the token.</source>
        <translation>请粘贴令牌。</translation>
    </message>
    <message>
        <source>Type your user name and your password.</source>
        <translation>请输入用户名和密码。</translation>
    </message>
    <message>
        <source>Type a new password, twice.</source>
        <translation>请输入两次新密码。</translation>
    </message>
    <message>
        <source>The two new passwords differ.</source>
        <translation>两次输入的新密码不一致。</translation>
    </message>
    <message>
        <source>Asking for the sign-in page…</source>
        <translation>正在获取登录页面…</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>返回</translation>
    </message>
    <message>
        <source>Finish signing in in your browser.</source>
        <translation>请在浏览器中完成登录。</translation>
    </message>
    <message>
        <source>No browser opened. Open the link in one on this machine.</source>
        <translation>未能打开浏览器。请在本机的浏览器中打开该链接。</translation>
    </message>
    <message>
        <source>Copy link</source>
        <translation>复制链接</translation>
    </message>
</context>
<context>
    <name>leto::SignersPane</name>
    <message>
        <source>Instances</source>
        <translation>实例列表</translation>
    </message>
    <message>
        <source>Instance</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>Signs with</source>
        <translation>签名方式</translation>
    </message>
    <message>
        <source>Last seen</source>
        <translation>最近访问</translation>
    </message>
    <message>
        <source>Select a key to see which instances sign.</source>
        <translation>选中一个访问密钥，即可查看哪些实例已签名。</translation>
    </message>
    <message>
        <source>%1 of %2 instances of %3/%4 sign their reads.</source>
        <translation>%3/%4 的 %2 个实例中，%1 个在读取时签名。</translation>
    </message>
    <message>
        <source>key %1</source>
        <translation>访问密钥 %1</translation>
    </message>
    <message>
        <source>does not sign yet</source>
        <translation>尚未签名</translation>
    </message>
    <message>
        <source>No instance of this app has read from this environment lately.</source>
        <translation>此应用最近没有实例从此环境读取配置。</translation>
    </message>
    <message>
        <source>%1 of %2 instance of %3/%4 signs its reads.</source>
        <translation>%3/%4 的 %2 个实例中，%1 个对读取请求签名。</translation>
    </message>
</context>
<context>
    <name>leto::StartView</name>
    <message>
        <source>Welcome to Leto</source>
        <translation>欢迎使用 Leto</translation>
    </message>
    <message>
        <source>Edit your configuration as a table, read the diff, and release it in one step.
This store is empty. How would you like to start?</source>
        <translation>像表格一样编辑配置，查看差异，一步发布。
此配置库还是空的，你想从哪里开始？</translation>
    </message>
    <message>
        <source>No namespace is open</source>
        <translation>尚未打开命名空间</translation>
    </message>
    <message>
        <source>Pick one on the left, or drop a file or a plan here.</source>
        <translation>请在左侧选择一个，或把文件、计划拖到这里。</translation>
    </message>
    <message>
        <source>Try the sample</source>
        <translation>试用示例</translation>
    </message>
    <message>
        <source>Import a file…</source>
        <translation>导入文件…</translation>
    </message>
    <message>
        <source>Import a folder…</source>
        <translation>导入文件夹…</translation>
    </message>
    <message>
        <source>New app…</source>
        <translation>新建应用…</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Go to a namespace (%1)</source>
        <translation>转到命名空间 (%1)</translation>
    </message>
    <message>
        <source>The store cannot be opened</source>
        <translation>无法打开配置库</translation>
    </message>
    <message>
        <source>You are not signed in</source>
        <translation>你尚未登录</translation>
    </message>
    <message>
        <source>Your drafts are kept until you are.</source>
        <translation>草稿会一直保留，登录后即可继续。</translation>
    </message>
    <message>
        <source>Ask an admin of this server for a role on your app.</source>
        <translation>请联系此服务器的管理员，为你授予应用的角色。</translation>
    </message>
    <message>
        <source>Sign in…</source>
        <translation>登录…</translation>
    </message>
    <message>
        <source>Connections…</source>
        <translation>管理连接…</translation>
    </message>
    <message>
        <source>The server cannot be used</source>
        <translation>无法使用此服务器</translation>
    </message>
    <message>
        <source>%1

Leto keeps trying.</source>
        <translation>%1

Leto 会继续重试。</translation>
    </message>
    <message>
        <source>%1

Leto has not changed it.</source>
        <translation>%1

Leto 没有改动它。</translation>
    </message>
    <message>
        <source>You have no access yet</source>
        <translation>你还没有访问权限</translation>
    </message>
    <message>
        <source>Connect to a Leto server…</source>
        <translation>连接 Leto 服务器…</translation>
    </message>
    <message>
        <source>Connect to Apollo…</source>
        <translation>连接 Apollo…</translation>
    </message>
    <message>
        <source>Change a value, then press %1 to review it.</source>
        <translation>修改一个值，然后按 %1 审阅。</translation>
    </message>
    <message>
        <source>Is your configuration somewhere already?</source>
        <translation>配置已经存放在别处？</translation>
    </message>
    <message>
        <source>Connect to Nacos…</source>
        <translation>连接 Nacos…</translation>
    </message>
    <message>
        <source>Open a git repository…</source>
        <translation>打开 Git 仓库…</translation>
    </message>
    <message>
        <source>Files and layout…</source>
        <translation>文件与目录结构…</translation>
    </message>
    <message>
        <source>Opening %1</source>
        <translation>正在打开 %1</translation>
    </message>
</context>
<context>
    <name>leto::Submission</name>
    <message>
        <source>No store is open.</source>
        <translation>没有打开配置库。</translation>
    </message>
    <message>
        <source>This needs no approval.</source>
        <translation>这不需要审批。</translation>
    </message>
    <message>
        <source>The title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Nothing was submitted, because it would release edits by others that are not ticked.</source>
        <translation>提交会一并发布他人未被勾选的修改，因此未提交任何内容。</translation>
    </message>
    <message>
        <source>Nothing was sent yet. Read above what else this change does, and then send it again.</source>
        <translation>尚未发送。请先阅读上方此变更的其他影响，然后再次发送。</translation>
    </message>
</context>
<context>
    <name>leto::TabNavigator</name>
    <message>
        <source>&amp;Promote this release…</source>
        <translation>同步此版本(&amp;P)…</translation>
    </message>
    <message>
        <source>Promote only what this release changed</source>
        <translation>只把此版本所做的修改同步到其他环境</translation>
    </message>
    <message>
        <source>No changes to save.</source>
        <translation>没有可保存的修改。</translation>
    </message>
</context>
<context>
    <name>leto::TextDiffPane</name>
    <message>
        <source>Preparing the text diff…</source>
        <translation>正在生成文本…</translation>
    </message>
    <message>
        <source>The text of %1, without the entries that are in conflict</source>
        <translation>%1 的文本，不含有冲突的变更项</translation>
    </message>
    <message>
        <source>The text of %1 stays as it is</source>
        <translation>%1 的文本保持不变</translation>
    </message>
    <message>
        <source>The text of %1, before and after</source>
        <translation>%1 修改前后的文本</translation>
    </message>
</context>
<context>
    <name>leto::TextView</name>
    <message>
        <source>The namespace as text</source>
        <translation>命名空间的文本形式</translation>
    </message>
    <message>
        <source>Type or paste key=value lines</source>
        <translation>输入或粘贴 key=value 文本，每行一条</translation>
    </message>
    <message>
        <source>Go to the line</source>
        <translation>转到该行</translation>
    </message>
</context>
<context>
    <name>leto::TokensPane</name>
    <message>
        <source>Tokens</source>
        <translation>令牌</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Expires</source>
        <translation>过期时间</translation>
    </message>
    <message>
        <source>New token…</source>
        <translation>新建令牌…</translation>
    </message>
    <message>
        <source>Revoke token</source>
        <translation>吊销令牌</translation>
    </message>
    <message>
        <source>Tokens of %1</source>
        <translation>%1 的令牌</translation>
    </message>
    <message>
        <source>Select a user first.</source>
        <translation>请先选中一个用户。</translation>
    </message>
    <message>
        <source>never</source>
        <translation>永不过期</translation>
    </message>
    <message>
        <source>expired</source>
        <translation>已过期</translation>
    </message>
    <message>
        <source>No tokens. A token lets a script or letoctl act as this user.</source>
        <translation>没有令牌。脚本或 letoctl 可凭令牌以此用户的身份操作。</translation>
    </message>
    <message>
        <source>New token for %1</source>
        <translation>%1 的新令牌</translation>
    </message>
    <message>
        <source>Create</source>
        <translation>创建</translation>
    </message>
    <message>
        <source>What it is for</source>
        <translation>令牌的用途</translation>
    </message>
    <message>
        <source>In 1 day</source>
        <translation>1 天后</translation>
    </message>
    <message>
        <source>In %1 days</source>
        <translation>%1 天后</translation>
    </message>
    <message>
        <source>Never</source>
        <translation>永不过期</translation>
    </message>
    <message>
        <source>Anything that uses %1 stops working at once.</source>
        <translation>所有使用 %1 的程序都会立即无法访问。</translation>
    </message>
    <message>
        <source>Revoke it</source>
        <translation>吊销</translation>
    </message>
    <message>
        <source>Limits</source>
        <translation>限制</translation>
    </message>
    <message>
        <source>Last used</source>
        <translation>最近使用</translation>
    </message>
    <message>
        <source>Enable the user first.</source>
        <translation>请先启用该用户。</translation>
    </message>
    <message>
        <source>People from the identity provider make their own tokens.</source>
        <translation>来自身份提供方的用户须自行创建令牌。</translation>
    </message>
    <message>
        <source>(a sign-in)</source>
        <translation>（登录会话）</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Every role that the user has</source>
        <translation>该用户拥有的全部角色</translation>
    </message>
    <message>
        <source>At most</source>
        <translation>最高角色</translation>
    </message>
    <message>
        <source>Only on</source>
        <translation>仅限范围</translation>
    </message>
    <message>
        <source>Everything, or APP, APP/ENV or an address</source>
        <translation>全部，或应用、应用/环境、地址</translation>
    </message>
    <message>
        <source>May reveal secrets</source>
        <translation>可显示敏感值的明文</translation>
    </message>
    <message>
        <source>A token never has more rights than its user.</source>
        <translation>令牌的权限不会超过其用户。</translation>
    </message>
    <message>
        <source>Its limits: %1.</source>
        <translation>其限制：%1。</translation>
    </message>
    <message>
        <source>not used</source>
        <translation>未使用</translation>
    </message>
</context>
<context>
    <name>leto::Transfers</name>
    <message>
        <source>Open a plan or file</source>
        <translation>打开计划或文件</translation>
    </message>
    <message>
        <source>Import into %1</source>
        <translation>导入到 %1</translation>
    </message>
    <message>
        <source>Import a folder</source>
        <translation>导入文件夹</translation>
    </message>
    <message>
        <source>Save a plan</source>
        <translation>保存计划</translation>
    </message>
    <message>
        <source>Plans and configuration files</source>
        <translation>计划和配置文件</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>已保存 %1。</translation>
    </message>
</context>
<context>
    <name>leto::TreeModel</name>
    <message>
        <source>deleted</source>
        <translation>已删除</translation>
    </message>
    <message>
        <source>protected</source>
        <translation>受保护</translation>
    </message>
    <message>
        <source>has a draft with conflicts</source>
        <translation>有草稿，且存在冲突</translation>
    </message>
    <message>
        <source>has a draft</source>
        <translation>有草稿</translation>
    </message>
    <message>
        <source>has unreleased changes</source>
        <translation>有未发布的变更</translation>
    </message>
    <message>
        <source>overrides the public namespace of %1</source>
        <translation>覆盖 %1 的公共命名空间</translation>
    </message>
    <message>
        <source>public</source>
        <translation>公共</translation>
    </message>
    <message>
        <source>has a gray change</source>
        <translation>有灰度变更</translation>
    </message>
</context>
<context>
    <name>leto::UsersPane</name>
    <message>
        <source>Users</source>
        <translation>用户</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Signs in with</source>
        <translation>登录方式</translation>
    </message>
    <message>
        <source>Add user…</source>
        <translation>添加用户…</translation>
    </message>
    <message>
        <source>Password…</source>
        <translation>密码…</translation>
    </message>
    <message>
        <source>Disable</source>
        <translation>禁用</translation>
    </message>
    <message>
        <source>Enable</source>
        <translation>启用</translation>
    </message>
    <message>
        <source>password or token</source>
        <translation>密码或令牌</translation>
    </message>
    <message>
        <source>token only</source>
        <translation>仅令牌</translation>
    </message>
    <message>
        <source>nothing: disabled</source>
        <translation>无：已禁用</translation>
    </message>
    <message>
        <source>No users yet. They are needed once letod serves this store to a team.</source>
        <translation>还没有用户。通过 letod 向团队提供此配置库时才需要用户。</translation>
    </message>
    <message>
        <source>Add a user</source>
        <translation>添加用户</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>This is your own account. Only another admin can enable it again.</source>
        <translation>这是你自己。禁用后只有其他管理员才能重新启用你。</translation>
    </message>
    <message>
        <source>Disable me</source>
        <translation>禁用我自己</translation>
    </message>
    <message>
        <source>service account</source>
        <translation>服务账号</translation>
    </message>
    <message>
        <source>from the provider</source>
        <translation>来自身份提供方</translation>
    </message>
    <message>
        <source>local</source>
        <translation>本地</translation>
    </message>
    <message>
        <source>company sign-in or token</source>
        <translation>公司账号或令牌</translation>
    </message>
    <message>
        <source>a first password, or token</source>
        <translation>初始密码或令牌</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>用户组</translation>
    </message>
    <message>
        <source>Name, kind or group</source>
        <translation>名称、类型或用户组</translation>
    </message>
    <message>
        <source>Make service account</source>
        <translation>转为服务账号</translation>
    </message>
    <message>
        <source>Only a local person can become one.</source>
        <translation>只有本地的个人账号可以转换。</translation>
    </message>
    <message>
        <source>No user matches the filter.</source>
        <translation>没有符合筛选条件的用户。</translation>
    </message>
    <message>
        <source>A name or an email address</source>
        <translation>名称或邮箱地址</translation>
    </message>
    <message>
        <source>Service account: tokens only, and cannot approve</source>
        <translation>服务账号：只能使用令牌，不能审批</translation>
    </message>
    <message>
        <source>Then grant them a role, and give them a password or a token. People who use the company&apos;s sign-in need not be added: they appear when they first sign in.</source>
        <translation>然后为其授予角色，并设置密码或令牌。使用公司账号登录的人无需添加：他们首次登录后会自动出现。</translation>
    </message>
    <message>
        <source>%1 loses their password and sessions, and can no longer approve. This cannot be undone.</source>
        <translation>%1 将失去密码和会话，且不能再审批。此操作无法撤销。</translation>
    </message>
    <message>
        <source>Make it one</source>
        <translation>确认转换</translation>
    </message>
    <message>
        <source>This revokes every token of %1. Enabling the user again brings none back.</source>
        <translation>这将吊销 %1 的所有令牌。重新启用该用户也不会恢复。</translation>
    </message>
    <message>
        <source>Disable the user</source>
        <translation>禁用该用户</translation>
    </message>
    <message>
        <source>%1 is disabled, and leaves these behind.</source>
        <translation>%1 已被禁用，留下了以下内容。</translation>
    </message>
</context>
<context>
    <name>leto::ValueList</name>
    <message>
        <source>absent</source>
        <translation>不存在</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
</context>
<context>
    <name>leto::ValuePane</name>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>The column to compare the current one with</source>
        <translation>与当前列比较的列</translation>
    </message>
    <message>
        <source>Edit the value of the current cell here (Shift+Enter)</source>
        <translation>在这里编辑当前单元格的值 (Shift+Enter)</translation>
    </message>
    <message>
        <source>Put the text into the draft (Esc)</source>
        <translation>把文本写入草稿 (Esc)</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Editing %1</source>
        <translation>正在编辑 %1</translation>
    </message>
    <message>
        <source>%1: missing</source>
        <translation>%1：缺失</translation>
    </message>
    <message>
        <source>A secret. Type or paste a new value to replace it.</source>
        <translation>这是敏感项。输入或粘贴新值即可替换。</translation>
    </message>
    <message>
        <source>%1: the same value</source>
        <translation>%1：值相同</translation>
    </message>
    <message>
        <source>%1: a different value</source>
        <translation>%1：值不同</translation>
    </message>
    <message>
        <source>%1: not compared</source>
        <translation>%1：未比较</translation>
    </message>
    <message>
        <source>Compare with the first different value</source>
        <translation>与第一个不同的列比较</translation>
    </message>
    <message>
        <source>Compare with %1</source>
        <translation>与 %1 比较</translation>
    </message>
    <message>
        <source>It is not a document</source>
        <translation>它不是文档</translation>
    </message>
    <message>
        <source>The text is not shown, because it may hold secrets</source>
        <translation>文本可能含有敏感值，因此不显示</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>The texts are the same.</source>
        <translation>文本相同。</translation>
    </message>
</context>
<context>
    <name>leto::WebhookLogPane</name>
    <message>
        <source>Deliveries</source>
        <translation>投递记录</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Queued</source>
        <translation>入队时间</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Attempts</source>
        <translation>尝试次数</translation>
    </message>
    <message>
        <source>Last result</source>
        <translation>最近结果</translation>
    </message>
    <message>
        <source>It is still being tried.</source>
        <translation>仍在尝试投递。</translation>
    </message>
    <message>
        <source>Show older</source>
        <translation>显示更早的</translation>
    </message>
    <message>
        <source>There are no older ones.</source>
        <translation>没有更早的记录了。</translation>
    </message>
    <message>
        <source>Send again</source>
        <translation>重新发送</translation>
    </message>
    <message>
        <source>Select a webhook to see its deliveries.</source>
        <translation>选中一个 Webhook，即可查看其投递记录。</translation>
    </message>
    <message>
        <source>next attempt at %1</source>
        <translation>下次尝试：%1</translation>
    </message>
    <message>
        <source>delivered at %1</source>
        <translation>已于 %1 送达</translation>
    </message>
    <message>
        <source>given up at %1</source>
        <translation>已于 %1 放弃</translation>
    </message>
    <message>
        <source>Nothing has been sent yet. Send a test to try the receiver.</source>
        <translation>尚未发送任何内容。可以发送测试请求来检验接收方。</translation>
    </message>
</context>
<context>
    <name>leto::WebhooksPane</name>
    <message>
        <source>Webhooks</source>
        <translation>Webhook</translation>
    </message>
    <message>
        <source>URL</source>
        <translation>URL</translation>
    </message>
    <message>
        <source>Added by</source>
        <translation>添加者</translation>
    </message>
    <message>
        <source>Add a webhook…</source>
        <translation>添加 Webhook…</translation>
    </message>
    <message>
        <source>Send a test</source>
        <translation>发送测试请求</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>This also removes the log of %1 and its pending deliveries.</source>
        <translation>%1 的投递记录和尚未投递的内容将一并删除。</translation>
    </message>
    <message>
        <source>Remove it</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>releases</source>
        <translation>发布</translation>
    </message>
    <message>
        <source>proposals</source>
        <translation>申请</translation>
    </message>
    <message>
        <source>No webhooks. Add one to send releases and proposals to a chat or a pipeline.</source>
        <translation>没有 Webhook。添加后可将发布和申请通知到聊天工具或流水线。</translation>
    </message>
    <message>
        <source>Add a webhook</source>
        <translation>添加 Webhook</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Everything, or APP, APP/ENV or an address</source>
        <translation>全部，或应用、应用/环境、地址</translation>
    </message>
    <message>
        <source>Releases</source>
        <translation>发布</translation>
    </message>
    <message>
        <source>Proposals</source>
        <translation>申请</translation>
    </message>
    <message>
        <source>Private addresses work only once the store&apos;s owner allows them.</source>
        <translation>在配置库的所有者放行相应网段之前，服务器不会访问内网地址。</translation>
    </message>
    <message>
        <source>The private networks that the server may call: %1.</source>
        <translation>服务器可以访问的内网网段：%1。</translation>
    </message>
    <message>
        <source>The webhook&apos;s secret</source>
        <translation>Webhook 的 Secret</translation>
    </message>
    <message>
        <source>The receiver checks each request&apos;s signature with it.</source>
        <translation>接收方用它校验每个请求的签名。</translation>
    </message>
    <message>
        <source>Scope</source>
        <translation>范围</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>These addresses are told of each release or proposal.</source>
        <translation>每次发布或申请都会通知这些地址。</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Chosen by the URL&apos;s host</source>
        <translation>根据 URL 的主机选择</translation>
    </message>
    <message>
        <source>Bot&apos;s secret</source>
        <translation>机器人 Secret</translation>
    </message>
    <message>
        <source>If a DingTalk or Feishu bot has one</source>
        <translation>钉钉或飞书机器人启用加签时填写</translation>
    </message>
    <message>
        <source>APP, APP/ENV or an address</source>
        <translation>应用、应用/环境或地址</translation>
    </message>
    <message>
        <source>Enter a scope that you are an admin of.</source>
        <translation>请输入你担任管理员的范围。</translation>
    </message>
</context>
<context>
    <name>leto::WindowCommands</name>
    <message>
        <source>Open proposal %1</source>
        <translation>打开申请 %1</translation>
    </message>
    <message>
        <source>Use this layout</source>
        <translation>使用此目录结构</translation>
    </message>
</context>
<context>
    <name>leto::Workspace</name>
    <message>
        <source>Drafts</source>
        <translation>草稿</translation>
    </message>
    <message>
        <source>Nothing was submitted, because the draft could not be saved first</source>
        <translation>草稿无法先行保存，因此未提交任何内容</translation>
    </message>
</context>
</TS>
