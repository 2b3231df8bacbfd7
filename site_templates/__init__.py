"""The site's templates and assets. Installed as `osusume_gen.site_templates`."""
