import type { ComponentChildren, JSX } from "preact";
import { Warnings } from "../ui/remarks.js";
import { ChartView } from "./chart_view.js";
import type { Section } from "./page_schema.js";
import { TableView } from "./table_view.js";

export const hasContent = ({ text, warnings, tables, charts }: Section): boolean =>
  text.length + warnings.length + tables.length + charts.length > 0;

export function SectionFrame({
  section,
  children,
}: {
  section: Section;
  children: ComponentChildren;
}): JSX.Element {
  if (section.collapsed)
    return (
      <details class="card">
        <summary>
          <h3>{section.title}</h3>
        </summary>
        {children}
      </details>
    );
  return (
    <section class="card">
      {section.title && <h3>{section.title}</h3>}
      {children}
    </section>
  );
}

/** All but its charts. */
export function SectionText({ section }: { section: Section }): JSX.Element {
  return (
    <div class="prose">
      {section.text.map((paragraph, index) => (
        <p key={index}>{paragraph}</p>
      ))}
      <Warnings texts={section.warnings} />
      {section.tables.map((table, index) => (
        <TableView key={index} table={table} label={section.title} />
      ))}
    </div>
  );
}

export function SectionView({ section }: { section: Section }): JSX.Element {
  return (
    <SectionFrame section={section}>
      <SectionText section={section} />
      <div class="charts">
        {section.charts.map((chart, index) => (
          <ChartView key={index} chart={chart} />
        ))}
      </div>
    </SectionFrame>
  );
}
