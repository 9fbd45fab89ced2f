extension RouteProvider {
    /// Writes the apple-app-site-association file that claims the table's https links on one host.
    ///
    /// Groups and choices are spelled out, with and without a trailing slash. Past 64 spellings, a `*` stands for the
    /// rest. A regex that searches the whole URL claims the whole site.
    ///
    /// The file claims every link that the table routes, however it is escaped, apart from these spellings:
    ///
    /// - A path that ends in two slashes.
    /// - A malformed escape, such as `%zz`, or one that is not UTF-8.
    /// - A host spelled differently from the one you gave, or with another port or user info.
    /// - An escaped line break (`%0A`) where a regex has `$`, or a `.` that does not take one.
    ///
    /// - Parameters:
    ///   - appIDs: The apps, each as a team ID and a bundle ID: `ABCDE12345.com.example.app`.
    ///   - host: The site's host, or nil to take only the routes that name none.
    /// - Returns: The file, and what was left out or claims the whole site.
    /// - Throws: ``RegistryError`` when there is no app ID, or `host` is not a host.
    public func association(appIDs: [String], host: String? = nil) throws -> (
        json: String, findings: [AssociationFinding]
    ) {
        try AssociationWriter(Site(routeSnapshot.table, host: host)).write(appIDs: appIDs)
    }

    /// Finds where an association file and the table disagree, each with a link that shows it.
    ///
    /// An excluded path that no rule can leave out is a warning, and other such misses are notes. An exclusion for any
    /// path, such as Apple's `#no_universal_links`, counts as a way to opt out and is not reported.
    ///
    /// The check follows what others have seen Apple's `swcutil` do: trailing slashes are ignored, `/a/*` also takes
    /// `/a`, a missing item counts as empty, every repeat of an item must fit, a rule inherits `defaults`, and a `?` with
    /// a value that is not text is ignored. The file that ``association(appIDs:host:)`` writes relies on none of these.
    ///
    /// - Parameters:
    ///   - file: The site's file.
    ///   - host: The site's host, or nil to take only the routes that name none.
    ///   - appID: The app whose rules count, or nil when any app of the file will do.
    ///   - examples: More links to try, which the file should claim only if they are routed. Those that are not https
    ///     links of the host are passed over.
    /// - Throws: ``RegistryError`` when `host` is not a host, and ``RouteFileError`` when the file has no such app or
    ///   its rules take too much work.
    public func check(_ file: AssociationFile, host: String? = nil, appID: String? = nil, examples: [String] = [])
        throws -> [AssociationFinding]
    {
        let routes = routeSnapshot
        var check = try AssociationCheck(file, appID: appID, site: Site(routes.table, host: host), routes: routes)
        return try check.run(examples: examples)
    }
}
