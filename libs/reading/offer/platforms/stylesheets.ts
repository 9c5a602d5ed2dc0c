/** What the linked stylesheets of widespread themes hide or strike, since only the page itself is fetched. */
export const PLATFORM_STYLES = `
  .price__badge-sold-out, .price__badge--sold-out, .price__badge-sale, .price .price__sale { display: none }
  .price--sold-out .price__badge-sold-out, .price--sold-out .price__badge--sold-out { display: block }
  .price.price--on-sale .price__sale { display: block }
  .price--on-sale .price__regular { display: none }
  .price--on-sale .price-item--regular, .list-price.strike-through { text-decoration: line-through }
`;
