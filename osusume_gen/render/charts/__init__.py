"""The geometry of the charts. `site_templates/pages/charts.html` draws them as SVG."""
