import type { ReactElement, ReactNode } from 'react';

interface Props {
  title?: string;
  tools?: ReactNode;
  children: ReactNode;
}

export function Section({ title, tools, children }: Props): ReactElement {
  return (
    <section className="section" aria-label={title}>
      {title && (
        <div className="row section-heading">
          <h3 className="grow">{title}</h3>
          {tools}
        </div>
      )}
      {children}
    </section>
  );
}
