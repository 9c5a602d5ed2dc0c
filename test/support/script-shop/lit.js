import { css, html, LitElement } from 'lit';
import { until } from 'lit/directives/until.js';
import { loadProduct } from './data.js';

// All of the page is in shadow trees.
class PriceTag extends LitElement {
  static styles = css`::slotted([slot='was']) { text-decoration: line-through }`;
  render = () => html`<p class="price"><slot name="was"></slot> <slot></slot></p>`;
}
customElements.define('x-tag', PriceTag);

const page = ({ name, was, price, inStock, related }) => html`<main>
  <h1>${name}</h1>
  <x-tag><span>${price}</span>${was ? html`<span slot="was">${was}</span>` : ''}</x-tag>
  ${inStock ? html`<button>Add to cart</button>` : html`<p>Sold out</p>`}
  <h2>You may also like</h2>
  <ul>${related.map((line) => html`<li><a href="/other">${line}</a></li>`)}</ul>
</main>`;

class ProductPage extends LitElement {
  loaded = loadProduct().then(page);
  render = () => until(this.loaded, 'Loading…');
}
customElements.define('x-page', ProductPage);
document.getElementById('app').append(new ProductPage());
